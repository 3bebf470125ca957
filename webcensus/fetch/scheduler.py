"""Scrapy's view of the session. A request is made only when its turn has come."""

import asyncio
import math
import time
from typing import Any, Self

from scrapy import Request
from scrapy.core.scheduler import BaseScheduler
from scrapy.crawler import Crawler

from webcensus.fetch.requests import headers_for
from webcensus.fetch.spider import CapturingSpider, spider_of
from webcensus.fetch.visits import Turn
from webcensus.web.outcomes import Outcome

_UNSENT_AT_ONCE = 200


class PoliteScheduler(BaseScheduler):
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._spider: CapturingSpider = spider_of(crawler)
        self._session = self._spider.session
        self._session.dispatcher.wake = self._wake
        self._alarm: asyncio.TimerHandle | None = None

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def has_pending_requests(self) -> bool:
        return self._spider.has_work()

    def enqueue_request(self, request: Request) -> bool:
        """Only the session decides what is fetched."""
        return False

    def next_request(self) -> Request | None:
        with self._spider.stopping_on_errors():
            for _ in range(_UNSENT_AT_ONCE):
                turn = self._session.next_turn()
                if turn is None:
                    break
                if not turn.lookup.failure:
                    return self._request_for(turn)
                self._pass_on_unsent(turn, turn.lookup.failure)
        self._set_alarm()
        return None

    def _pass_on_unsent(self, turn: Turn, outcome: Outcome) -> None:
        """With no address there is nothing to request, so the capture goes straight to the pipelines."""
        engine, turn.capture.outcome = self._crawler.engine, outcome
        task: Any = asyncio.create_task(engine.scraper.start_itemproc_async(turn.capture, response=None))
        assert engine._slot
        engine._slot.add_request(task)  # a closing engine waits for it, as for a request
        task.add_done_callback(engine._slot.remove_request)

    def _request_for(self, turn: Turn) -> Request:
        return Request(
            turn.visit.url,
            callback=self._spider.parse,
            errback=self._spider.record_failure,
            headers=headers_for(turn, self._session.job),
            meta={"turn": turn, "verbatim_url": True},
        )

    def _set_alarm(self) -> None:
        """The engine would ask again only after five seconds."""
        due = self._session.next_due()
        if self._alarm:
            self._alarm.cancel()
        if due < math.inf:
            self._alarm = asyncio.get_running_loop().call_later(max(due - time.monotonic(), 0), self._wake)

    def _wake(self) -> None:
        if slot := self._crawler.engine._slot:
            slot.nextcall.schedule()
