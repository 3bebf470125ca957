"""Before a run ends, find the walls among its answers, and ask again for what they hid."""

import time
from collections import defaultdict
from collections.abc import Sequence

from webcensus.crawl.frontier import Frontier
from webcensus.fetch.dispatcher import Dispatcher
from webcensus.fetch.robots_cache import RobotsCache
from webcensus.store.history import History
from webcensus.store.rows import Capture, Kind
from webcensus.web.outcomes import Outcome
from webcensus.web.urls import host_of
from webcensus.web.walls import TEMPORARY_REDIRECTS

_FEW_URLS = 10  # a host that walls more, and has yielded none of them, is not asked a third time


class WallWatch:
    def __init__(self, frontier: Frontier, dispatcher: Dispatcher, robots: RobotsCache, waits: Sequence[float]) -> None:
        self._frontier, self._dispatcher, self._robots = frontier, dispatcher, robots
        self._waits = [*waits[:1], *waits[:2]]
        self.has_news = False
        self.hidden: dict[str, int] = {}  # by host, the URLs that are still behind a wall

    def note(self, capture: Capture, *, is_revisiting: bool) -> None:
        """Only such an answer can be part of a wall."""
        is_detour = capture.status in TEMPORARY_REDIRECTS or capture.refresh_to is not None
        may_have_turned = is_revisiting and capture.short_text_hash is not None
        self.has_news |= capture.outcome is Outcome.WALL or is_detour or may_have_turned

    def look(self, history: History, *, may_ask_again: bool) -> None:
        by_host = defaultdict(list)
        for row in history.rows("hidden_by_walls"):
            by_host[host_of(row["url"])].append(row)
        before, self.hidden, self.has_news = self.hidden, {host: len(rows) for host, rows in by_host.items()}, False
        if not (by_host and self._waits and may_ask_again):
            return
        due = time.monotonic() + self._waits.pop(0)
        self._robots.forget_doubts()
        for host, rows in by_host.items():
            if sum(row["is_requested"] for row in rows) <= _FEW_URLS or len(rows) != before.get(host):
                self._dispatcher.host(host).pace.rest(due)
                self._frontier.is_stale = True
                for row in rows:
                    self._frontier.forget(row["url"], Kind(row["kind"]))
