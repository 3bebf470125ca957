"""HTTP and HTTPS. Scrapy's own handlers cannot be told which address to connect to."""

import asyncio
import ssl
import time
from collections import deque
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from scrapy import Request
from scrapy.crawler import Crawler

from webcensus.fetch.handlers.base import Handler
from webcensus.fetch.handlers.client import Client, host_header
from webcensus.fetch.handlers.messages import Answer, CutShort
from webcensus.fetch.handlers.tls import Unverified, usual_context
from webcensus.fetch.requests import FetchError
from webcensus.fetch.visits import Turn
from webcensus.store.rows import Capture, Exchange
from webcensus.web import limits
from webcensus.web.outcomes import Outcome
from webcensus.web.urls import host_of, origin_of

if TYPE_CHECKING:
    from webcensus.fetch.handlers.intermediates import Intermediates

_NO_ISSUER = (20, 21)  # OpenSSL's codes for a chain that stops short of a root
_SHORT_BODY_SECONDS, _OTHER_BODY_SECONDS = 5, 1  # to wait for that of an error or a redirect


class HttpHandler(Handler):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._session = self._spider.session
        self._client = Client(self.proxies)
        self._cut_short: deque[str] = deque(maxlen=1000)

    @cached_property
    def _intermediates(self) -> "Intermediates":
        from webcensus.fetch.handlers.intermediates import Intermediates  # slow to load, and seldom needed

        return Intermediates(self._session, self._client)

    async def fetch(self, request: Request, turn: Turn) -> None:
        url, mended = request.url, self._session.fetched_intermediates
        headers = host_header(url)
        for name, values in request.headers.items():
            headers[name.decode()] = values[-1].decode(errors="surrogateescape")
        if url.startswith("http:"):
            return await self._get(url, headers, turn, None)
        if origin_of(url) not in mended:
            try:
                return await self._get(url, headers, turn, usual_context())
            except FetchError as error:
                if not (source := await self._mend_chain(error.__cause__, turn)):
                    raise
        else:
            source = mended[origin_of(url)]
        await self._get(url, headers, turn, self._intermediates.context)
        mended[origin_of(url)] = source
        turn.capture.detail = f"the server left out its intermediate certificate, which was fetched from {source[:100]}"
        return None

    async def close(self) -> None:
        await super().close()
        self._client.close()
        if "_intermediates" in vars(self):
            self._intermediates.close()

    async def _mend_chain(self, error: BaseException | None, turn: Turn) -> str | None:
        if not (isinstance(error, Unverified) and error.verify_code in _NO_ISSUER and error.presented):
            return None
        if self.job.is_direct:  # a sample of addresses sends nothing outside its frame
            return None
        pace = self._session.dispatcher.host(host_of(turn.visit.url)).pace
        pace.ended_at = time.monotonic()  # a handshake counts as a request
        source = await self._intermediates.complete(error.presented, turn)
        if source:
            await self.wait_amid(turn, pace.due - time.monotonic())
        return source

    async def _get(self, url: str, headers: dict[str, str], turn: Turn, tls: ssl.SSLContext | None) -> None:
        try:
            await self._exchange(url, headers, turn, tls)
        except FetchError as error:
            if isinstance(refused := error.__cause__, Unverified) and refused.presented:
                turn.capture.certificate = ssl.PEM_cert_to_DER_cert(refused.presented[0])
            raise

    async def _exchange(self, url: str, headers: dict[str, str], turn: Turn, tls: ssl.SSLContext | None) -> None:
        capture = turn.capture
        async with self._client.get(url, headers, turn.approved, tls) as (answer, address):
            capture.note_head(answer.status, answer.headers)
            capture.certificate = answer.certificate if tls else None  # an https proxy has one too
            capture.address, turn.exchange = address, Exchange(headers, answer.status_line, answer.headers)
            if capture.outcome is not Outcome.OK:
                await _receive_error(answer, turn.exchange)
                return
            try:
                await self.receive(capture, answer.body())
            except CutShort:
                if not self._is_all_there_is(capture):
                    raise
                capture.outcome, capture.is_truncated = Outcome.PARTIAL_BODY, True

    def _is_all_there_is(self, capture: Capture) -> bool:
        """Once may be an accident. The second time, the server miscounts, and a browser shows what it sent."""
        if capture.url in self._cut_short:
            return bool(capture.stream and capture.stream.tell())
        self._cut_short.append(capture.url)
        return False


async def _receive_error(answer: Answer, exchange: Exchange) -> None:
    """The start of the body tells a wall from an error, and the whole of a short one frees the connection."""
    is_short = answer.length is not None and answer.length <= limits.ERROR_BODY_BYTES
    with suppress(TimeoutError):
        async with asyncio.timeout(_SHORT_BODY_SECONDS if is_short else _OTHER_BODY_SECONDS * (answer.status >= 400)):
            async for piece in answer.body():
                room = limits.ERROR_BODY_BYTES - len(exchange.error_start)
                exchange.error_start += piece[:room]
                if len(piece) > room:
                    return
            exchange.error_body = exchange.error_start
