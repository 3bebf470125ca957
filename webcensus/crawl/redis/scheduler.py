"""Keeps its worker in step with the others, and takes the seeds that are pushed to Redis."""

import asyncio
import time

from scrapy import Spider

from webcensus.crawl.redis.session import SharedSession
from webcensus.crawl.redis.start_urls import StartUrls
from webcensus.fetch.scheduler import PoliteScheduler

_TICK_SECONDS = 0.1


class SharedScheduler(PoliteScheduler):
    _session: SharedSession

    def open(self, spider: Spider) -> None:
        self._start_urls = StartUrls(self._spider, self._session)
        self._worked_at, self._awaits_seeds = time.monotonic(), False
        self._ticker = asyncio.create_task(self._tick())

    def close(self, reason: str) -> None:
        self._ticker.cancel()

    def has_pending_requests(self) -> bool:
        session = self._session
        if self._awaits_seeds:  # another worker may have taken one
            session.ending, self._awaits_seeds = "interrupted", False
        if super().has_pending_requests():
            self._worked_at = time.monotonic()
            return True
        if not (session.failure or session.budget.is_spent or session.job.is_called_off):
            with self._spider.stopping_on_errors():
                is_early = time.monotonic() < self._worked_at + self._start_urls.idle_seconds
                self._awaits_seeds = self._start_urls.take() or is_early
        return self._awaits_seeds

    async def _tick(self) -> None:
        while True:
            with self._spider.stopping_on_errors():
                self._session.tick()
                if self._session.ending == "interrupted":
                    self._start_urls.take()
            self._wake()
            await asyncio.sleep(_TICK_SECONDS)
