"""One turn, from the guard to the landing, with the user's downloader middlewares in between.

Scrapy's queue and clock for each host are left out, since the dispatcher has applied them.
"""

from functools import partial
from typing import Any

from scrapy import Request, Spider
from scrapy.core.downloader import Downloader
from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response
from scrapy.utils.defer import deferred_from_coro
from twisted.internet.defer import Deferred

from webcensus.fetch.items import response_of
from webcensus.fetch.middlewares.cookies import keep_cookies, send_cookies
from webcensus.fetch.middlewares.guard import approve_addresses
from webcensus.fetch.middlewares.robots import obey_robots
from webcensus.fetch.requests import FetchError, NotSent, Postponed, objection_to, request_to_send
from webcensus.fetch.spider import spider_of
from webcensus.fetch.visits import Turn
from webcensus.store.rows import GUESSES, Kind
from webcensus.web.outcomes import Outcome, is_passing
from webcensus.web.typed import without_password

_REPLACEMENTS = 10  # of a request by another for the same URL, in one turn


class TurnDownloader(Downloader):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._spider = spider_of(crawler)
        self._session = self._spider.session

    def fetch(self, request: Request, spider: Spider | None = None) -> Deferred[Response | Request]:
        def release(result: Any) -> Any:
            self.active.discard(request)
            return result

        self.active.add(request)
        return deferred_from_coro(self._take_turn(request)).addBoth(release)

    def needs_backout(self) -> bool:
        """A page that is being rendered has no connection, and must leave room for the requests of its scripts."""
        return 0 < self.total_concurrency <= len(self.active) - self._session.dispatcher.held

    async def _take_turn(self, request: Request) -> Response | Request:
        turn: Turn | None = request.meta.get("turn")
        if turn is None or turn.request is not request:
            raise self._spider.refuse(request, "engine.download would not wait its turn; use engine.crawl")
        turn.request, capture = None, turn.capture
        try:
            if turn.visit.url in self._session.forgotten:
                raise NotSent(turn, Outcome.EXCLUDED)
            if turn.lookup.failure:
                raise NotSent(turn, turn.lookup.failure)
            approve_addresses(turn, self._session.job.guard)
            obey_robots(turn, self._session)
            if turn.visit.kind is Kind.ROBOTS or turn.visit.kind in GUESSES:  # no middleware may answer for these
                return await self._send(turn, request)
            return await self._through_middlewares(turn, request)
        finally:
            if capture.turn and not self._session.failure:  # neither landed nor postponed
                await self._spider.record(capture)

    async def _through_middlewares(self, turn: Turn, request: Request) -> Response | Request:
        capture = turn.capture
        capture.outcome = Outcome.DROPPED  # unless it gets as far as `_send`
        try:
            for _ in range(_REPLACEMENTS):
                result = await self.middleware.download_async(partial(self._send, turn), request)
                if not (isinstance(result, Request) and capture.turn and result.url == request.url):
                    break
                request = result
                request.meta["turn"] = turn
            else:
                raise self._spider.refuse(request, "a middleware replaces it again and again")
        except Exception as error:
            if capture.turn:
                capture.detail = without_password(repr(error))[:200]
            raise
        if isinstance(result, Response):
            result.request = request
        if capture.turn:
            capture.detail = f"a middleware gave a {type(result).__name__} in its place"
        return result

    async def _send(self, turn: Turn, request: Request) -> Response:
        if objection := objection_to(request):
            raise self._spider.refuse(request, objection)
        capture, sending = turn.capture, request_to_send(turn, request, self._session.job)
        capture.outcome = Outcome.INTERRUPTED
        send_cookies(turn, sending)
        await self.handlers.download_request_async(sending)
        keep_cookies(turn)
        sent = turn.exchange.error_body if turn.exchange else None
        if capture.stream and (turn.visit.request or (capture.kind is Kind.SITEMAP and self.middleware.middlewares)):
            capture.stream.seek(0)
            sent = capture.stream.read()
        await self._spider.record(capture)
        if self._session.failure:
            raise IgnoreRequest
        if turn.visit.request and turn.goes_on:  # its callback waits for the end of the redirects or the tries
            raise Postponed
        if capture.status is None or is_passing(capture.outcome, None):
            raise FetchError(capture.outcome, capture.detail or capture.outcome)
        return response_of(capture, sent)
