"""What the handlers share: the time limit, the size limits, and a name for every way to fail."""

import asyncio
import errno
import math
import ssl
import time
from abc import abstractmethod
from collections.abc import AsyncIterator
from tempfile import SpooledTemporaryFile

from scrapy import Request
from scrapy.core.downloader.handlers.base import BaseDownloadHandler
from scrapy.crawler import Crawler
from scrapy.http import Response

from webcensus.fetch.requests import FetchError, turn_of
from webcensus.fetch.spider import spider_of
from webcensus.fetch.visits import Turn
from webcensus.pipelines.documents import is_worth_receiving, may_be_a_document
from webcensus.store.rows import Capture, Kind, now
from webcensus.web import limits
from webcensus.web.media import READABLE_TYPES, SNIFFED_BYTES, STYLE_SHEET, declared_type
from webcensus.web.outcomes import Outcome
from webcensus.web.typed import without_password

_IN_MEMORY_BYTES = 256 * 1024
_OUR_ERRNOS = {errno.EMFILE, errno.ENFILE, errno.ENOBUFS, errno.ENOMEM, errno.ENETDOWN}
_GRACE_SECONDS = 2


class Handler(BaseDownloadHandler):
    """Fills in the turn's capture. The body goes to `capture.stream`, so that large ones wait on disk."""

    lazy = True

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._spider = spider_of(crawler)
        self.job = self._spider.session.job
        self.proxies = self.job.proxies
        self._deadlines: dict[int, asyncio.Timeout] = {}
        self._last_byte_at: dict[int, float] = {}
        self._watcher = asyncio.create_task(self._hurry_when_stopping())

    @abstractmethod
    async def fetch(self, request: Request, turn: Turn) -> None: ...

    async def download_request(self, request: Request) -> Response:
        turn = turn_of(request)
        capture, began = turn.capture, time.monotonic()
        capture.is_requested, capture.fetched_at = True, now()
        most = limits.HTTPS_CHECK_SECONDS if capture.kind is Kind.HTTPS_CHECK else math.inf
        capture.reads_documents = self._spider.session.reads_document_at(capture.url)
        try:
            async with asyncio.timeout(min(self.job.options.timeout, most)) as deadline:
                self._deadlines[id(turn)] = deadline
                await self.fetch(request, turn)
        except Exception as error:
            self._note(error, capture)
        finally:
            self._deadlines.pop(id(turn), None)
            self._last_byte_at.pop(id(capture), None)
        turn.ended_at = time.monotonic()
        capture.seconds = turn.ended_at - began
        return Response(request.url, capture.status or 0)

    async def wait_amid(self, turn: Turn, seconds: float) -> None:
        """Our own delay does not count against the server's time."""
        deadline = self._deadlines[id(turn)]
        if seconds > 0 and self.crawler.crawling:
            deadline.reschedule((deadline.when() or 0) + seconds)
        await asyncio.sleep(seconds)

    async def close(self) -> None:
        self._watcher.cancel()

    async def receive(self, capture: Capture, chunks: AsyncIterator[bytes]) -> None:
        """Take the body, if it is text, a document or asked for by a user, for as long as it is within its limit."""
        capture.media_type = declared_type(capture.headers.get("content-type"))
        capture.is_seed = capture.turn.visit.seed is not None
        capture.keeps_content = capture.turn.visit.keeps_content or self._spider.session.wants_content_of(capture)
        if capture.kind is Kind.HTTPS_CHECK:
            return
        only_text = wants_only_text(capture)
        if only_text and capture.media_type not in (*READABLE_TYPES, None) and not may_be_a_document(capture):
            return
        if self._is_weighed_by_its_head(capture):
            return
        room, start = capture.most_bytes, b""
        capture.stream = SpooledTemporaryFile(_IN_MEMORY_BYTES, dir=str(self.job.census.cache))  # noqa: SIM115
        async for chunk in chunks:
            if only_text and len(start) < SNIFFED_BYTES:
                start += chunk[:SNIFFED_BYTES]
                if not is_worth_receiving(capture, start):
                    capture.stream = None
                    return
            self._last_byte_at[id(capture)] = time.monotonic()
            with self._spider.stopping_on_errors():
                capture.stream.write(chunk[:room])
            if self._spider.session.failure:
                raise FetchError(Outcome.INTERRUPTED, "the run failed")
            room -= len(chunk)
            if room < 0:
                capture.outcome, capture.is_truncated = Outcome.BODY_CAP, True
                return

    def _is_weighed_by_its_head(self, capture: Capture) -> bool:
        """A small resource is downloaded all the same, which keeps the connection open."""
        if capture.kind is not Kind.RESOURCE or capture.keeps_content or capture.media_type == STYLE_SHEET:
            return False
        is_archived = getattr(self.job.options, "warc", False)
        return (capture.bytes or 0) > (capture.most_bytes if is_archived else limits.WEIGHED_BYTES)

    def _note(self, error: Exception, capture: Capture) -> None:
        if (capture.status or 0) >= 300:
            return  # the status is the answer, whatever became of its body
        capture.outcome = _outcome_of(error, has_connected=capture.address is not None)
        if capture.outcome is Outcome.TIMEOUT:
            silence = time.monotonic() - self._last_byte_at.get(id(capture), 0.0)
            if not self.crawler.crawling:
                capture.outcome = Outcome.INTERRUPTED
            elif silence < 0.75 * self.job.options.timeout:  # still coming, as opposed to stalled
                capture.outcome, capture.is_truncated = Outcome.TIME_CAP, True
                return
        capture.turn.errno = _errno_of(error)
        if capture.turn.errno in _OUR_ERRNOS:
            capture.outcome = Outcome.OWN_OUTAGE
        text = without_password(str(error))[:200]
        capture.detail, capture.stream = text.encode(errors="replace").decode() or None, None

    async def _hurry_when_stopping(self) -> None:
        """Scrapy waits for every download before it stops, and sends no signal that it wants to."""
        while self.crawler.crawling:  # noqa: ASYNC110
            await asyncio.sleep(0.2)
        await asyncio.sleep(_GRACE_SECONDS)
        for deadline in self._deadlines.values():
            if not deadline.expired():
                deadline.reschedule(0)


def wants_only_text(capture: Capture) -> bool:
    is_wanted_whole = capture.turn.visit.request or capture.may_be_a_sitemap_seed
    return capture.kind in (Kind.CONTENT, Kind.SOFT_404_CHECK) and not is_wanted_whole


def _errno_of(error: BaseException | None) -> int | None:
    while error and not isinstance(error, OSError):
        error = error.__cause__
    return error.errno if isinstance(error, OSError) and not isinstance(error, ssl.SSLError) else None


def _outcome_of(error: BaseException, *, has_connected: bool) -> Outcome:
    if isinstance(error, FetchError):
        return error.outcome
    if isinstance(error, UnicodeError):  # a host name that TLS cannot carry
        return Outcome.NOT_REQUESTABLE
    if isinstance(error, TimeoutError):
        return Outcome.TIMEOUT
    if isinstance(error, ConnectionRefusedError):
        return Outcome.REFUSED
    if isinstance(error, ConnectionError | EOFError):
        return Outcome.CONNECTION_LOST
    if isinstance(error, OSError):
        return Outcome.CONNECTION_LOST if has_connected else Outcome.UNREACHABLE
    return Outcome.BAD_ANSWER
