"""Look for a sitemap under its usual names, where robots.txt names none. One that is found joins the census."""

import re

from webcensus.crawl.frontier import Frontier
from webcensus.crawl.guesses.asking import Guesser
from webcensus.fetch.robots_cache import RobotsCache
from webcensus.fetch.visits import Turn, Visit
from webcensus.store.rows import Capture, Kind
from webcensus.web.outcomes import is_settling
from webcensus.web.urls import host_of, origin_of

_USUAL_PATHS = ("/sitemap.xml", "/sitemap_index.xml")
_MAY_BE_A_SITEMAP = re.compile(r"//[^/]*/[^?]*(?:sitemap|\.xml)|[?&]sitemap", re.I)


class SitemapGuesses(Guesser):
    kind, column = Kind.SITEMAP_GUESS, "next_sitemap_guess"

    def __init__(self, frontier: Frontier, robots: RobotsCache) -> None:
        super().__init__(frontier, robots)
        self._servers: set[str] = set()

    def after_page(self, page: Capture) -> None:
        if not self._is_new_server(page.url):
            return
        rules = self._robots.known_rules_for(page.url)
        if rules and not rules.sitemaps:
            self._ask_first_of(self._usual_urls(page.url), page)

    def after_sitemap_seed(self, url: str) -> None:
        self._is_new_server(url)

    def take_in(self, turn: Turn) -> None:
        visit, capture = turn.visit, turn.capture
        if capture.kind is Kind.SITEMAP:
            self._frontier.mark_seen(visit.url, Kind.SITEMAP)
            self._frontier.follow_links(capture, visit)
            return
        # Many sites send every unknown path to their home page.
        if _MAY_BE_A_SITEMAP.search(capture.redirect_to or "") and self._follow_redirect(turn):
            return
        guess = visit.chain.urls[0] if visit.chain and visit.chain.urls else visit.url
        urls = self._usual_urls(guess)
        if guess in urls and is_settling(capture.outcome, capture.status):
            self._ask_first_of(urls[urls.index(guess) + 1 :], capture)

    def _usual_urls(self, url: str) -> list[str]:
        """A site that lives in a folder keeps its sitemap there."""
        folders = sorted(set(self._frontier.scope.prefixes_on(host_of(url))) - {"/"})
        paths = [f"{folder}sitemap.xml" for folder in folders[:1]]
        return [origin_of(url) + path for path in (*paths, *_USUAL_PATHS)]

    def _ask_first_of(self, urls: list[str], prompt: Capture) -> None:
        url = next(filter(self._may_ask, urls), None)
        if url and not self._frontier.has_sitemap(url):
            self._ask(url, prompt)

    def _queue(self, visit: Visit, *, again: bool = False) -> None:
        if self._frontier.takes_sitemaps and not self._frontier.has_sitemap(visit.url):
            super()._queue(visit, again=again)

    def _recall(self, url: str) -> None:
        self._is_new_server(url)

    def _is_new_server(self, url: str) -> bool:
        server = origin_of(url).partition(":")[2]
        is_new = server not in self._servers
        self._servers.add(server)
        return is_new
