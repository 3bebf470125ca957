"""Follow each seed to wherever it answers, and put that place in scope."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from webcensus.crawl.frontier import Frontier
from webcensus.fetch.hosts import Priority
from webcensus.fetch.visits import Visit
from webcensus.store.rows import Capture, Seed, SeedSource
from webcensus.store.runs import Run
from webcensus.web import limits
from webcensus.web.outcomes import NO_CONNECTION, Outcome, is_passing
from webcensus.web.url_keys import key_of
from webcensus.web.walls import TEMPORARY_REDIRECTS, may_be_a_portal

_NO_SITE = NO_CONNECTION | {Outcome.CONNECTION_LOST, Outcome.BAD_ANSWER, Outcome.ROBOTS_UNAVAILABLE}
_NOT_HERE = {400, 404, 421, 500, 501, 502, 504, *range(520, 531)}  # from 520, a CDN cannot reach the site


class Seeds:
    def __init__(self, frontier: Frontier, run: Run, on_new: Callable[[list[Seed]], None]) -> None:
        self.moves: dict[str, str] = {}  # the seeds that, in this run, led out of the scope they had set
        self._frontier, self._run, self._on_new = frontier, run, on_new
        self.arrivals: list[Seed] = []  # new ones, for other workers to hear of
        self._known: set[tuple[str, SeedSource, str | None]] = set()
        self._guessed: set[str] = set()
        self._detoured: set[str] = set()  # seeds that were sent on, but not for good
        self._failures: dict[str, Capture] = {}  # by seed, while its spellings are being tried

    @property
    def is_empty(self) -> bool:
        return not self._known

    def restore(self, seeds: list[Seed]) -> None:
        for seed in seeds:
            self._known.add((seed.url, seed.source, seed.from_url))
            self._frontier.scope.add_seed(seed.url)

    def adopt(self, seeds: list[Seed]) -> None:
        """Land the new ones and put them in scope: arrivals, and the seeds of other workers."""
        new = [seed for seed in seeds if (seed.url, seed.source, seed.from_url) not in self._known]
        self._frontier.is_stale |= any(seed.url not in self._frontier.scope for seed in new)
        self._run.add_seeds(new)
        self.restore(new)
        self._on_new(new)

    def next_visit(self, seed: Seed, settled: set[str], onward: Mapping[str, str]) -> Visit | None:
        """Where the seed's way is still open, given the keys that are `settled` and where they lead."""
        url = next((url for url in seed.spellings if key_of(url) in settled), seed.url)
        for hops in range(limits.HOPS + 1):
            if key_of(url) not in settled:
                return None if url in self._guessed else Visit(url, hops=hops, seed=seed)
            if key_of(url) not in onward:
                self.arrive(seed, url)
                return None
            url = onward[key_of(url)]
        return None

    def note_way(self, visit: Visit, capture: Capture) -> None:
        if visit.seed and (capture.status in TEMPORARY_REDIRECTS or capture.refresh_to):
            self._detoured.add(visit.seed.url)

    def arrive_unless_doubted(self, seed: Seed, end: Capture) -> None:
        """A detour to a login or a bare page may be a portal's. raw/ will tell, once the other hosts have answered."""
        if seed.url in self._detoured and end.url != seed.url and may_be_a_portal(end.url, end):
            self._frontier.is_stale = True
        else:
            self.arrive(seed, end.url)

    def arrive(self, seed: Seed, url: str) -> None:
        if url == seed.url or (url, SeedSource.ARRIVAL, seed.url) in self._known:
            return
        if url not in self._frontier.scope:
            self.moves[seed.url] = url
        self.arrivals.append(Seed(url, SeedSource.ARRIVAL, from_url=seed.url))
        self.adopt(self.arrivals[-1:])

    @staticmethod
    def is_guess(visit: Visit, capture: Capture) -> bool:
        """Whether no site was found at a spelling that we, not the user, chose. One that turns us away was found."""
        if not (visit.seed and visit.seed.is_bare and not visit.hops):
            return False
        return capture.outcome in _NO_SITE or (capture.outcome is Outcome.ERROR_STATUS and capture.status in _NOT_HERE)

    def worth_telling(self, visit: Visit, capture: Capture) -> Capture | None:
        """A bare seed counts once: as the spelling that answered, or else as the one that came nearest."""
        if not visit.seed:
            return capture
        earlier = self._failures.pop(visit.seed.url, capture)
        if not self.is_guess(visit, capture):
            return capture
        nearest = min(earlier, capture, key=lambda each: (not each.status, each.outcome is Outcome.NO_SUCH_HOST))
        if visit.url == visit.seed.spellings[-1]:
            return nearest
        self._failures[visit.seed.url] = nearest
        return None

    def guess_again(self, visit: Visit, capture: Capture) -> Visit | None:
        """Queue the next spelling. With none left, returns the visit to make later, if one is worth making."""
        assert visit.seed
        urls = visit.seed.spellings
        self._guessed.add(visit.url)
        may_pass = visit.may_pass or is_passing(capture.outcome, capture.status)
        if later := urls[urls.index(visit.url) + 1 :]:
            self._frontier.forget(visit.url)  # so that a redirect to it is recorded for what it is
            if not self._frontier.offer(replace(visit, url=later[0], may_pass=may_pass), Priority.URGENT):
                self._frontier.is_stale = True
            return None
        if not may_pass:
            return None
        self._frontier.forget(visit.url)
        self._frontier.mark_seen(urls[0])
        return replace(visit, url=urls[0], may_pass=False)
