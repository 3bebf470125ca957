"""Learn what a host says of a page that cannot exist. The warehouse compares its pages with the answer."""

from collections import Counter

from webcensus.crawl.frontier import Frontier
from webcensus.crawl.guesses.asking import Guesser
from webcensus.fetch.robots_cache import RobotsCache
from webcensus.fetch.visits import Turn
from webcensus.store.rows import Capture, Kind
from webcensus.web import limits
from webcensus.web.soft_errors import is_home_page, looks_like_bad_news, sibling_of, token_for
from webcensus.web.urls import host_of


class Soft404Checks(Guesser):
    kind, column = Kind.SOFT_404_CHECK, "next_check"

    def __init__(self, frontier: Frontier, robots: RobotsCache) -> None:
        super().__init__(frontier, robots)
        self._checks: Counter[str] = Counter()
        self._places: set[str] = set()

    def after_page(self, page: Capture) -> None:
        """One check for each host, and a few more in other folders and scripts: for bad news, and for routes."""
        host = host_of(page.url)
        if self._checks[host] >= limits.SOFT_404_CHECKS_A_HOST:
            return
        is_doubted = page.is_rendered or looks_like_bad_news(page.title, page.text)
        most = limits.SOFT_404_CHECKS_A_HOST if is_doubted else 1
        if self._checks[host] >= most or is_home_page(page.url):
            return
        sibling = sibling_of(page.url, token_for(host))
        if _place_of(sibling) in self._places or not self._may_ask(sibling):
            return
        while self._checks[host] < most:
            if self._claim_the_next(host):
                self._places.add(_place_of(sibling))
                self._ask(sibling, page)
                return

    def take_in(self, turn: Turn) -> None:
        self._follow_redirect(turn)

    def _recall(self, url: str) -> None:
        if token_for(host_of(url)) in url and _place_of(url) not in self._places:
            self._places.add(_place_of(url))
            self._claim_the_next(host_of(url))

    def _claim_the_next(self, host: str) -> bool:
        self._checks[host] += 1
        return self._frontier.claim(f"{self.kind} {host} {self._checks[host]}")


def _place_of(sibling: str) -> str:
    """Its folder or script, under either scheme."""
    return sibling.partition(":")[2].partition("?")[0]
