"""Scrapy's view of the session. A request is made only when its turn has come."""

import asyncio
import math
import time
from typing import Any, Self

from scrapy import Request
from scrapy.core.scheduler import BaseScheduler
from scrapy.crawler import Crawler

from webcensus.fetch.requests import EVERY_STATUS, objection_to
from webcensus.fetch.spider import CapturingSpider, spider_of
from webcensus.fetch.visits import Turn
from webcensus.web.outcomes import Outcome
from webcensus.web.urls import absolute_url, origin_of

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
        """From a user's spider, middleware or extension."""
        with self._spider.stopping_on_errors():
            try:
                if objection := objection_to(request):
                    raise ValueError(objection)
                return self._spider.admit(request)
            except ValueError as error:
                self._spider.refuse(request, str(error))
        return False

    def next_request(self) -> Request | None:
        with self._spider.stopping_on_errors():
            for _ in range(_UNSENT_AT_ONCE):
                turn = self._session.next_turn()
                if turn is None:
                    break
                if self._spider.has_covered(turn.visit):
                    self._session.give_back(turn)
                elif turn.lookup.failure and not turn.visit.request:
                    self._pass_on_unsent(turn, turn.lookup.failure)
                else:
                    turn.request = self._request_for(turn)
                    return turn.request
        self._set_alarm()
        return None

    def _pass_on_unsent(self, turn: Turn, outcome: Outcome) -> None:
        """With no address there is nothing to request, so the capture goes straight to the pipelines."""
        engine, turn.capture.outcome = self._crawler.engine, outcome
        task: Any = asyncio.create_task(self._spider.record(turn.capture))
        assert engine._slot
        engine._slot.add_request(task)  # a closing engine waits for it, as for a request
        task.add_done_callback(engine._slot.remove_request)

    def _request_for(self, turn: Turn) -> Request:
        visit, theirs, errback = turn.visit, turn.visit.request, self._spider.on_failure
        meta = {"turn": turn, "verbatim_url": True, "depth": visit.depth}
        if theirs is None:
            return Request(visit.url, self._spider.on_response, errback=errback, meta=meta | EVERY_STATUS)
        request = theirs.replace(url=visit.url, errback=errback, meta=theirs.meta | meta)
        request.meta.pop("is_start_request", None)  # or a copy of it would become a seed
        if origin_of(visit.url) != origin_of(absolute_url(theirs.url) or ""):  # redirected
            request.cookies = {}
            for secret in ("Authorization", "Cookie"):
                request.headers.pop(secret, None)
        return request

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
