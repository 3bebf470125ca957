"""What a faultless crawler would hold after a round, found by asking the generator and not a server."""

from collections import deque
from dataclasses import dataclass, field

from webcensus.demo.resources import Page, Redirect
from webcensus.demo.world import World


def host_and_path(url: str) -> tuple[str, str]:
    """The generator writes only `http://HOST/PATH` and `mailto:`, which has no host."""
    if url.startswith("mailto:"):
        return "", ""
    host, slash, path = url.removeprefix("http://").partition("/")
    return host, slash + path


@dataclass
class Survey:
    world: World
    known: set[str] = field(default_factory=set)
    connected_hosts: set[str] = field(default_factory=set)
    pages: dict[str, Page] = field(default_factory=dict)  # as last seen
    redirects: dict[str, str] = field(default_factory=dict)
    answers: dict[str, int | str] = field(default_factory=dict)  # a status, `no name` or `disallowed`

    def site_of(self, url: str) -> str | None:
        host = host_and_path(url)[0]
        site = self.world.site_by_host.get(host)
        return site.name if site else host.removeprefix("www.") or None

    def is_in_scope(self, url: str) -> bool:
        return host_and_path(url)[0] in self.world.site_by_host

    def end_of(self, url: str) -> str:
        while url in self.redirects:
            url = self.redirects[url]
        return url


def survey(world: World, earlier: Survey | None = None) -> Survey:
    earlier = earlier or Survey(world)
    found = Survey(world, {*earlier.known, *world.seeds()}, set(earlier.connected_hosts))
    queue = deque(found.known)
    while queue:
        url = queue.popleft()
        if found.is_in_scope(url):
            leads = set(_visit(found, url, earlier)) - found.known
            found.known |= leads
            queue += leads
    return found


def _visit(found: Survey, url: str, earlier: Survey) -> list[str]:
    world, (host, path) = found.world, host_and_path(url)
    if not world.resolves(host):
        found.answers[url] = "no name"
        return []
    found.connected_hosts.add(host)
    if world.is_disallowed(host, path):
        found.answers[url] = "disallowed"
        return []
    leads = world.sitemap_of(world.site_by_host[host]) if path == "/" else []
    resource = world.resource(host, path)
    found.answers[url] = 200 if isinstance(resource, Page) else resource.status
    if isinstance(resource, Redirect):
        found.redirects[url] = resource.url
        return [*leads, resource.url]
    if isinstance(resource, Page):
        found.pages[url] = resource
        return [*leads, *(anchor.url for anchor in resource.anchors)]
    if resource.status == 403 and url in earlier.pages:  # a locked door does not remove a page
        found.pages[url] = earlier.pages[url]
    return leads
