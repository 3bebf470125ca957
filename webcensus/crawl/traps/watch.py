"""Holds back the URLs of suspect templates, samples them once their host has nothing better, and cuts the traps."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random

from webcensus.crawl.traps.evidence import GRACE, LEAST_SAMPLE, SUSPECT_FROM, Evidence, Template
from webcensus.crawl.traps.memories import Memories
from webcensus.crawl.traps.rows import Cut
from webcensus.crawl.traps.templates import broad_template_of, pattern_of, template_of
from webcensus.fetch.visits import Visit
from webcensus.store.rows import Capture
from webcensus.web.patterns import Patterns
from webcensus.web.urls import host_of

_BREEDERS_TURNS = 4  # samples of a template that breeds, for each of one that does not


class TrapWatch:
    def __init__(
        self, followed: Patterns, on_cut: Callable[[Cut], None], release: Callable[[Visit], None], folder: Path
    ) -> None:
        """`release` queues a visit again. If its template has been cut meanwhile, it is dropped there."""
        self._followed, self._on_cut, self._release = followed, on_cut, release
        self._cut: defaultdict[str, set[str]] = defaultdict(set)
        self._answers: Counter[str] = Counter()
        self._evidence: dict[str, Evidence] = {}
        self._held: dict[str, dict[Template, list[Visit]]] = {}
        self._samples: dict[str, Visit] = {}
        self._memories, self._random = Memories(folder), Random(0)
        self.holding = 0

    def adopt(self, cut: Cut) -> None:
        """One of this run, an earlier one or another worker."""
        if cut.template and cut.example_url not in self._followed:
            self._cut[cut.host].add(cut.template)
            waiting = self._held.get(cut.host, {})
            for template in [each for each in waiting if each.name == cut.template]:
                self.holding -= len(waiting[template])
                for visit in waiting.pop(template):
                    self._release(visit)

    def is_cut(self, url: str) -> bool:
        """For a URL that is bred. A broad template leaves alone those within it that have shown text."""
        cut = self._cut.get(host_of(url))
        if not cut or url in self._followed:
            return False
        name, evidence = template_of(url), self._evidence.get(host_of(url))
        known = evidence and evidence.templates.get(name)
        return name in cut or (broad_template_of(url) in cut and not (known and known.is_proven))

    def holds(self, visit: Visit) -> bool:
        """Whether it must wait to be sampled."""
        host = host_of(visit.url)
        if host not in self._evidence or self._samples.get(host) is visit or visit.url in self._followed:
            return False
        template = self._evidence[host].template_for(visit.url, is_bred=True)
        if template.is_suspect:
            self._held.setdefault(host, {}).setdefault(template, []).append(visit)
            self.holding += 1
        return template.is_suspect

    def is_sampling(self, host: str) -> bool:
        return host in self._held

    def held(self) -> Iterator[Visit]:
        return (visit for waiting in self._held.values() for visits in waiting.values() for visit in visits)

    def drop_held(self, host: str | None = None) -> None:
        for name in [host] if host else list(self._held):
            self.holding -= sum(map(len, self._held.pop(name, {}).values()))

    def sample(self, host: str) -> None:
        """For an idle host: cut what is confirmed, and release one of the visits still held, drawn at random."""
        for trap in self._confirmed(host) if host in self._held else ():
            self._on_cut(Cut(host, pattern_of(trap.name), trap.example, trap.requests, template=trap.name))
        if not (waiting := self._held.get(host)):
            self._held.pop(host, None)
            return
        template = min(waiting, key=_turn_of)
        visits = waiting[template]
        place = self._random.randrange(len(visits))
        visits[place], visits[-1] = visits[-1], visits[place]
        self._samples[host], self.holding = visits.pop(), self.holding - 1
        self._release(self._samples[host])
        if not visits:
            del waiting[template]

    def observe(self, visit: Visit, answer: Capture, new_urls: Sequence[str]) -> bool:
        """Whether the answer vouches for its links. What a redirect brings counts for the URL that led to it."""
        url = visit.chain.urls[0] if visit.chain and visit.chain.urls else visit.url
        host = host_of(url)
        self._answers[host] += 1
        if self._answers[host] <= GRACE and host not in self._cut:
            return not visit.depth
        if host not in self._evidence:
            self._evidence[host] = Evidence(host, self._memories)
        return self._evidence[host].observe(url, answer, new_urls, is_bred=visit.is_bred) or not visit.depth

    def _confirmed(self, host: str) -> list[Template]:
        return [each for each in self._evidence[host].traps(self._held[host]) if each.example not in self._followed]


def _turn_of(template: Template) -> float:
    sampled = template.barren - SUSPECT_FROM
    return sampled - LEAST_SAMPLE if sampled < LEAST_SAMPLE or template.is_breeding else sampled * _BREEDERS_TURNS
