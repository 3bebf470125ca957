"""Webs whose truth is known, and the product's walker driven over them without a network."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from random import Random

import pyarrow.parquet as pq

from webcensus.demo.sites import Site
from webcensus.demo.survey import survey
from webcensus.demo.world import World
from webcensus.estimate.walks.walking import Answer, Index, Links, Redirect, Step, Wanted, index_from_links, walk

CNR_2000 = Path(__file__).resolve().parents[3] / "shared" / "data" / "graphs" / "cnr-2000.parquet"
WALKS = 4
MOST_STEPS_A_FETCH = 4  # walks that are shut in a corner step for ever and fetch nothing


@dataclass(frozen=True)
class Web:
    answers: dict[str, Answer]  # any other URL is no page
    links: dict[str, int]  # by page, as the census counts them
    seeds: list[str]
    sectors: dict[str, str] = field(default_factory=dict)

    def index_of(self, pages: Sequence[str]) -> Index:
        """What a census that fetched these pages, and every redirect, would know."""
        redirects = {url: answer.url for url, answer in self.answers.items() if isinstance(answer, Redirect)}
        return index_from_links(pages, ((page, url) for page in pages for url in self._leads(page)), redirects)

    def crawled(self, pages: int) -> list[str]:
        """The first pages of a breadth-first crawl, which favours the popular."""
        queue, known, found = list(self.seeds), set(self.seeds), []
        for url in queue:
            if url in self.links:
                found.append(url)
                if len(found) == pages:
                    break
            for lead in self._leads(url):
                if lead not in known:
                    known.add(lead)
                    queue.append(lead)
        return found

    def _leads(self, url: str) -> Sequence[str]:
        answer = self.answers.get(url)
        return () if answer is None else (answer.url,) if isinstance(answer, Redirect) else answer.urls


class EvenWorld(World):
    """A model web that mixes quickly: no site is a giant, and every site cites others."""

    @cached_property
    def sites(self) -> list[Site]:
        return [replace(site, size=min(site.size, 50), cites_others=True) for site in World(self.seed, self.size).sites]


def model_web(world: World) -> Web:
    found = survey(world)
    answers: dict[str, Answer] = {url: Redirect(end) for url, end in found.redirects.items()}
    for url, page in found.pages.items():
        answers[url] = Links(tuple(anchor.url for anchor in page.anchors if found.is_in_scope(anchor.url)))
    return Web(
        answers,
        links={url: len(found.pages[url].anchors) for url in sorted(found.pages)},
        seeds=world.seeds()[:20],
        sectors={url: world.site_by_host[url.split("/")[2]].sector for url in found.pages},
    )


def cnr_2000() -> Web:
    table = pq.read_table(CNR_2000)
    sources, targets = table["src"].to_numpy(), table["dst"].to_numpy()
    names = [str(node) for node in range(max(sources.max(), targets.max()) + 1)]
    links: dict[str, list[str]] = {name: [] for name in names}
    for source, target in zip(sources.tolist(), targets.tolist(), strict=True):
        links[names[source]].append(names[target])
    return Web(
        {name: Links(urls) for name, urls in links.items()},
        links={name: len(urls) for name, urls in links.items()},
        seeds=Random(1).sample(names, 1000),
    )


def walked(web: Web, index: Index, seeds: Sequence[str], fetches: int, seed: int) -> list[Step]:
    """The walks take a step each in turn until the fetches are spent. Redirects and dead links cost one each."""
    answers: dict[str, Answer] = {}
    walks: list[Iterator[Step | Wanted]] = [walk(number, seeds, index, answers, seed) for number in range(WALKS)]
    steps: list[Step] = []
    for _ in range(fetches * MOST_STEPS_A_FETCH // WALKS):
        if len(answers) >= fetches:
            break
        for events in walks:
            for event in events:
                if isinstance(event, Step):
                    steps.append(event)
                    break
                answers[event.url] = web.answers.get(event.url)
    return steps
