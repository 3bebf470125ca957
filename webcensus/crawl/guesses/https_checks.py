"""Learn whether a host that is crawled over https sends plain http there too."""

from webcensus.crawl.frontier import Frontier
from webcensus.fetch.robots_cache import RobotsCache
from webcensus.fetch.visits import Visit
from webcensus.store.history import History
from webcensus.store.rows import Capture, Kind
from webcensus.web.robots import robots_url_of
from webcensus.web.urls import host_of, port_of

_ASKED = """
    select url from probes where round = getvariable('this_round') and kind = 'https_check' and outcome != 'interrupted'
"""


class HttpsChecks:
    """It asks for robots.txt, since any other path would take a second request, to learn that it is allowed."""

    def __init__(self, frontier: Frontier, robots: RobotsCache) -> None:
        self._frontier, self._robots = frontier, robots
        self._hosts: set[str] = set()

    def resume(self, history: History) -> None:
        for row in history.select(_ASKED):
            self._frontier.mark_seen(row["url"], Kind.HTTPS_CHECK)

    def after_page(self, page: Capture) -> None:
        if not page.url.startswith("https:") or (host := host_of(page.url)) in self._hosts or port_of(page.url) != 443:
            return
        self._hosts.add(host)
        url = robots_url_of(f"http://{host}")
        if self._robots.known_rules_for(url) is None:  # otherwise the crawl has asked already
            self._frontier.offer_guess(Visit(url, Kind.HTTPS_CHECK))
