"""Each redirect is a visit of its own, so robots.txt, the guard and the delay hold for every hop."""

from webcensus.crawl.frontier import Frontier
from webcensus.fetch.hosts import Priority
from webcensus.fetch.visits import Chain, Turn, Visit
from webcensus.web.outcomes import Outcome
from webcensus.web.url_keys import key_of


class Redirects:
    def __init__(self, frontier: Frontier) -> None:
        self._frontier = frontier
        # URLs that hand out a cookie and send the visitor back: every chain must pass through them anew.
        self._gates: set[str] = set()

    def follow(self, turn: Turn, target: str) -> None:
        visit, capture = turn.visit, turn.capture
        urls = (*(visit.chain.urls if visit.chain else ()), visit.url)
        if visit.comes_round_to(target, turn.cookies):
            capture.outcome = Outcome.REDIRECT_LOOP
            return
        comes_back = key_of(target) in map(key_of, urls)
        if comes_back and turn.cookies and key_of(target) != key_of(visit.url):
            self._gates.add(visit.url)
        hop = Visit(target, visit.kind, visit.depth, visit.hops + 1, seed=visit.seed, chain=Chain(urls, turn.cookies))
        hop.is_bred = visit.is_bred
        hop.request, again = visit.request, comes_back or target in self._gates or visit.request is not None
        is_queued = turn.goes_on = self._frontier.offer(hop, Priority.URGENT, again=again)
        if is_queued and (turn.cookies or comes_back):
            # Cookies and session ids die with the process, so only the chain's end may settle its URLs.
            capture.is_settled = False
        elif visit.seed and not is_queued:
            self._frontier.is_stale = True  # another visit has the target, and raw/ will tell where it ends

    def follow_refresh(self, visit: Visit, target: str) -> None:
        self._frontier.offer(Visit(target, depth=visit.depth, hops=visit.hops + 1, seed=visit.seed), Priority.URGENT)
