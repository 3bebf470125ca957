"""scrapy-redis's scheduler, giving out turns politely and keeping its worker in step with the others."""

import asyncio

from scrapy import Spider
from scrapy.crawler import Crawler
from scrapy_redis.scheduler import Scheduler

from webcensus.crawl.redis.session import SharedSession
from webcensus.fetch.scheduler import PoliteScheduler

_TICK_SECONDS = 0.1


class SharedScheduler(PoliteScheduler, Scheduler):  # type: ignore[misc]
    _session: SharedSession

    def __init__(self, crawler: Crawler) -> None:
        PoliteScheduler.__init__(self, crawler)
        Scheduler.__init__(self, self._session.redis.server, persist=True)  # as shipped, it wipes the queue on closing
        self.queue = self._session.queue

    def open(self, spider: Spider) -> None:
        self._ticker = asyncio.create_task(self._tick())

    def close(self, reason: str) -> None:
        self._ticker.cancel()
        Scheduler.close(self, reason)

    async def _tick(self) -> None:
        while True:
            with self._spider.stopping_on_errors():
                self._session.tick()
            self._wake()
            await asyncio.sleep(_TICK_SECONDS)
