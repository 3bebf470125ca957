"""Follow each seed to wherever it answers, and put that place in scope."""

from collections.abc import Mapping
from dataclasses import replace

from webcensus.crawl.frontier import Frontier
from webcensus.crawl.hosts import Lane
from webcensus.crawl.visits import Visit
from webcensus.store.rows import Capture, Seed, SeedSource
from webcensus.store.runs import Run
from webcensus.web import limits
from webcensus.web.outcomes import NO_CONNECTION, is_passing
from webcensus.web.traps import key_of
from webcensus.web.typed import spellings_of


class Seeds:
    def __init__(self, frontier: Frontier, run: Run) -> None:
        self.moves: dict[str, str] = {}  # the seeds that, in this run, led out of the scope they had set
        self._frontier, self._run = frontier, run
        self._arrivals: set[tuple[str | None, str]] = set()
        self._guessed: set[str] = set()

    def restore(self, seeds: list[Seed]) -> None:
        for seed in seeds:
            self._frontier.scope.add_seed(seed.url)
            if seed.source is SeedSource.ARRIVAL:
                self._arrivals.add((seed.from_url, seed.url))

    def next_visit(self, seed: Seed, settled: set[str], onward: Mapping[str, str]) -> Visit | None:
        """Where the seed's way is still open, given the keys that are `settled` and where they lead."""
        url = next((url for url in spellings(seed) if key_of(url) in settled), seed.url)
        for hops in range(limits.HOPS + 1):
            if key_of(url) not in settled:
                return None if url in self._guessed else Visit(url, hops=hops, seed=seed)
            if key_of(url) not in onward:
                self.arrive(seed, url)
                return None
            url = onward[key_of(url)]
        return None

    def arrive(self, seed: Seed, url: str) -> None:
        if url == seed.url or (seed.url, url) in self._arrivals:
            return
        self._arrivals.add((seed.url, url))
        self._run.add_seeds([Seed(url, SeedSource.ARRIVAL, from_url=seed.url)])
        if url not in self._frontier.scope:
            self.moves[seed.url] = url
            self._frontier.is_stale = True
        self._frontier.scope.add_seed(url)

    @staticmethod
    def is_guess(visit: Visit, capture: Capture) -> bool:
        """Whether no server was found at a spelling that we, not the user, chose."""
        return bool(visit.seed and visit.seed.is_bare and not visit.hops and capture.outcome in NO_CONNECTION)

    def guess_again(self, visit: Visit, capture: Capture) -> Visit | None:
        """Queue the next spelling. With none left, returns the visit to make later, if one is worth making."""
        assert visit.seed
        urls = spellings(visit.seed)
        self._guessed.add(visit.url)
        may_pass = visit.may_pass or is_passing(capture.outcome, capture.status)
        if later := urls[urls.index(visit.url) + 1 :]:
            self._frontier.forget(visit.url)  # so that a redirect to it is recorded for what it is
            if not self._frontier.offer(replace(visit, url=later[0], may_pass=may_pass), Lane.URGENT):
                self._frontier.is_stale = True
            return None
        if not may_pass:
            return None
        self._frontier.forget(visit.url)
        self._frontier.mark_seen(urls[0])
        return replace(visit, url=urls[0], may_pass=False)


def spellings(seed: Seed) -> list[str]:
    return spellings_of(seed.url) if seed.is_bare else [seed.url]
