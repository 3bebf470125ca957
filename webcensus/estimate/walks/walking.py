"""WebWalker: a random walk over links, followed both ways, that spends equally long on every page.

`walk` fetches nothing. It yields `Wanted` when it must see a URL, and goes on once `answers` holds it:

    index, answers = index_from_links(pages, links, redirects), {}  # both shared by all the walks
    for event in walk(number, seeds, index, answers, seed=1):
        if isinstance(event, Wanted):
            answers.setdefault(event.url, await fetch(event.url))
        else:
            land(event)  # and break after enough steps

An answer is `Links` for a page, `Redirect` for an alias (one hop or the chain's end), or None for anything else:
dead, disallowed, out of scope, or neither HTML nor text. URLs are compared as given, so they come normalised and
without fragments. Leaving out of `Links` what can never be a page (`mailto:`, out of scope) saves steps.

A step is one try of one edge. It moves if a page is there, and otherwise lands on the same page again. It asks for
one new URL at most, with that URL's redirects, so N steps cost no more than N fetches once a seed with a way out has
been found (on the model web, two for every three steps). A walk shut in a corner fetches nothing more, so a fetch
budget alone never stops it: count steps too. Walks share answers and nothing else, so their steps do not depend on
how they are interleaved. `sample_from_steps` takes the landed steps from here.
"""

import math
from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from random import Random
from typing import NamedTuple

REGULAR_DEGREE = 300_000
MOST_REDIRECTS = 10


class Links(NamedTuple):
    urls: Sequence[str]


class Redirect(NamedTuple):
    url: str


class Wanted(NamedTuple):
    url: str


class Step(NamedTuple):
    walk: int
    step: int  # from 0
    url: str  # always a page, never an alias
    degree: int  # edges, those that lead nowhere included; the step's weight is its inverse
    stay: int  # ticks that self-loops would keep the walk here, if they made every degree REGULAR_DEGREE
    is_indexed: bool  # the index had this page and the link that led here, and no page of the index was found gone


Answer = Links | Redirect | None


@dataclass(frozen=True)
class Index:
    pages: frozenset[str]
    neighbours: Mapping[str, Mapping[str, None]]  # ordered sets


NO_INDEX = Index(frozenset(), {})


def index_from_links(pages: Iterable[str], links: Iterable[tuple[str, str]], redirects: Mapping[str, str]) -> Index:
    """From a census's pages, its (source, target) links and its redirects. A link to an alias belongs to its end.

    A link is listed at both ends, so that one which has since been removed is an edge whichever end is met first.
    """
    neighbours: defaultdict[str, set[str]] = defaultdict(set)
    for source, target in links:
        for _ in range(MOST_REDIRECTS):
            if target not in redirects:
                break
            target = redirects[target]
        if source != target and target not in redirects:
            neighbours[source].add(target)
            neighbours[target].add(source)
    return Index(frozenset(pages), {url: dict.fromkeys(sorted(others)) for url, others in neighbours.items()})


def walk(
    number: int, seeds: Sequence[str], index: Index, answers: Mapping[str, Answer], seed: int
) -> Iterator[Step | Wanted]:
    """Endless, unless no seed leads anywhere: then one step on a seed that is a page, if there is one.

    Walk 0 tries the seeds from the first, walk 1 from the second, and so on.
    """
    random, graph = Random(f"{seed} walk {number}"), _Graph(index, answers)
    page, has_way_out = yield from _start(graph, [seeds[(number + at) % len(seeds)] for at in range(len(seeds))])
    if page is None:
        return
    if not has_way_out:
        yield Step(number, 0, page, 1, _stay(1, random), False)
        return
    is_indexed = came_by_index = page in index.pages
    for step in count():
        edges = graph.edges[page]
        yield Step(number, step, page, len(edges), _stay(len(edges), random), is_indexed)
        edge = edges[int(random.random() * len(edges))]
        if edge not in graph.ends:
            yield from graph.resolve(edge)
        if (end := graph.cross(page, edge)) is not None:
            came_by_index = end in index.pages and end in index.neighbours.get(page, ())
            page = end
        is_indexed = came_by_index and (graph.ends[edge] == edge or edge not in index.pages)


def _stay(degree: int, random: Random) -> int:
    if degree >= REGULAR_DEGREE:
        return 1
    return 1 + int(math.log(1 - random.random()) / math.log1p(-degree / REGULAR_DEGREE))


class _Graph:
    """The undirected graph that one walk has fixed so far.

    An edge is a URL, and where it ends is learnt only when it is tried. One that turns out to be dead, late or a
    second way to the same page serves as a self-loop, which keeps degrees fixed and the graph symmetric.
    """

    def __init__(self, index: Index, answers: Mapping[str, Answer]) -> None:
        self.edges: dict[str, tuple[str, ...]] = {}
        self.ends: dict[str, str | None] = {}
        self._index, self._answers = index.neighbours, answers
        self._other_edges: dict[str, dict[str, None]] = {}  # those that the index does not list under the page
        self._links: dict[str, Sequence[str]] = {}
        self._aliases: defaultdict[str, list[str]] = defaultdict(list)
        self._seen_from: defaultdict[str, list[str]] = defaultdict(list)

    def resolve(self, url: str) -> Iterator[Wanted]:
        """Learn which page, if any, the URL ends at."""
        hops: list[str] = []
        while url not in self.ends and url not in hops and len(hops) <= MOST_REDIRECTS:
            if url not in self._answers:
                yield Wanted(url)
            answer = self._answers[url]
            if isinstance(answer, Redirect):
                hops.append(url)
                url = answer.url
            elif answer is None:
                self.ends[url] = None
            else:
                self.ends[url], self._links[url] = url, answer.urls
        end = self.ends.get(url)
        for alias in hops:
            self.ends[alias] = end
            if end is not None:
                self._aliases[end].append(alias)

    def visit(self, page: str) -> None:
        """Fix the page's edges, unless that has been done."""
        if page in self.edges:
            return
        indexed, aliases = self._index.get(page, {}), self._aliases.get(page, ())
        sources = self._seen_from.pop(page, [])
        for alias in aliases:
            sources += (*self._index.get(alias, ()), *self._seen_from.pop(alias, ()))
        others = {source: None for source in sources if source not in indexed}
        for link in self._links[page]:
            if link in indexed or link in others:
                continue
            end = self.ends.get(link, link)
            if end != page and end not in self.edges:  # a visited page's edges are fixed
                others[link] = None
                self._seen_from[link].append(page)
        self.edges[page], self._other_edges[page] = (*indexed, *others), others

    def cross(self, page: str, edge: str) -> str | None:
        """The page at the other end of a resolved edge, or None if the edge serves as a self-loop."""
        end = self.ends[edge]
        if end is None or end == page or (edge != end and edge != self._edge_between(page, end)):
            return None
        self.visit(end)
        return None if self._edge_between(end, page) is None else end

    def _edge_between(self, page: str, end: str) -> str | None:
        """Of the page's edges that are known to reach this end, the one that may be crossed."""
        indexed, others = self._index.get(page, ()), self._other_edges[page]
        if end in indexed or end in others:
            return end
        return next((alias for alias in self._aliases.get(end, ()) if alias in indexed or alias in others), None)


def _start(graph: _Graph, seeds: Sequence[str]) -> Generator[Wanted, None, tuple[str | None, bool]]:
    """The first seed's page that has a way out, or failing that one that has none."""
    stranded = None
    for url in seeds:
        yield from graph.resolve(url)
        if (page := graph.ends[url]) is None:
            continue
        graph.visit(page)
        for edge in graph.edges[page]:
            yield from graph.resolve(edge)
            if graph.cross(page, edge) is not None:
                return page, True
        stranded = stranded or page
    return stranded, False
