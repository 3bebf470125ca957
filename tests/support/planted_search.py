"""The requests of a live search for a planted subject, and those of a search breadth first."""

import tempfile
from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import urlsplit

from tests.support.commands import webcensus
from tests.support.planted_world import QUERY, PlantedWorld
from webcensus.demo.resources import Page, Redirect
from webcensus.demo.server import serving

WANTED = 20


def starts(world: PlantedWorld) -> list[str]:
    return [site.url_of(0) for site in world.sites if site.cites_others and site.size > 10 and site.down_at is None][:3]


def requests_until_found(world: PlantedWorld, requested: Iterable[str]) -> int | None:
    found = set()
    for count, url in enumerate(requested, 1):
        found |= {url}.intersection(world.planted)
        if len(found) == WANTED:
            return count
    return None


def breadth_first(world: PlantedWorld) -> Iterator[str]:
    """Worked out on the model itself, without the product."""
    queue, hosts = deque(starts(world)), set()
    seen = set(queue)
    while queue:
        url = queue.popleft()
        host, path = urlsplit(url)[1:3]
        if not world.resolves(host):
            continue
        if host not in hosts:
            hosts.add(host)
            yield f"http://{host}/robots.txt"
        if world.is_disallowed(host, path):
            continue
        yield url
        answer = world.resource(host, path)
        onward = [anchor.url for anchor in answer.anchors] if isinstance(answer, Page) else []
        for target in [answer.url] if isinstance(answer, Redirect) else onward:
            if target not in seen:
                seen.add(target)
                queue.append(target)


def live_search(world: PlantedWorld) -> list[str]:
    with serving(world) as server, tempfile.TemporaryDirectory() as census:
        Path(census, "names.txt").write_text(server.names())
        command = ["search", QUERY, "--live", "--census", census, "--no-build"]
        command += ["--limit", str(WANTED + 5), "--max-pages", "5000", "--seconds", "300", "--delay", "0"]
        command += ["--contact", "bench@a.example", "--allow-network", "127.0.0.0/8"]
        webcensus(*command, *(f"--seed={url}" for url in starts(world)))
        return [f"http://{hit.host}{hit.path}" for hit in server.log]
