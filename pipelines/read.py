"""Step 1: read the answer into the capture's fields."""

import asyncio
from typing import IO

from scrapy import Spider

from webcensus.pipelines.contents import note_headers, note_wall
from webcensus.pipelines.isolation import QUICK_BYTES, IsolatedReader, read_if_quick
from webcensus.store.rows import Capture
from webcensus.web import limits
from webcensus.web.documents.contents import State
from webcensus.web.kept_headers import kept_headers
from webcensus.web.media import PAGE_TYPES
from webcensus.web.outcomes import Outcome

_IDLE_SECONDS = 15


class ReadPipeline:
    def __init__(self, spider: Spider) -> None:
        seconds = spider.settings.getfloat("CENSUS_PARSE_SECONDS", limits.PARSE_SECONDS)
        # Each starts its process when it is first needed. With two, no page waits for a slow document.
        self._for_pages, self._for_files = _SharedReader(seconds), _SharedReader(seconds)

    async def process_item(self, capture: Capture) -> Capture:
        note_headers(capture)
        if exchange := capture.turn.exchange:
            capture.response_headers = kept_headers(capture.headers, exchange.sent)
        if capture.stream:
            await self.read(capture, capture.stream)
        elif capture.outcome is Outcome.NOT_MODIFIED and capture.turn.visit.was_document:
            capture.document_state = State.UNCHANGED
        note_wall(capture, exchange.error_start if exchange else b"")
        return capture

    async def read(self, capture: Capture, stream: IO[bytes]) -> None:
        """From a stream that stands at its end."""
        with stream:
            if stream.tell() > QUICK_BYTES or not read_if_quick(capture, _whole(stream)):
                await (self._for_pages if capture.media_type in PAGE_TYPES else self._for_files).read(capture, stream)
        capture.stream = None

    def close_spider(self) -> None:
        self._for_pages.close()
        self._for_files.close()


class _SharedReader:
    """Its process takes 90 MB, so it ends when it has had nothing to read for a while."""

    def __init__(self, seconds: float) -> None:
        self._reader, self._one_at_a_time = IsolatedReader(seconds), asyncio.Lock()
        self._closing: asyncio.TimerHandle | None = None

    async def read(self, capture: Capture, stream: IO[bytes]) -> None:
        async with self._one_at_a_time:  # large ones wait their turn packed, or on disk
            if self._closing:
                self._closing.cancel()
            await asyncio.to_thread(self._reader.read_into, capture, _whole(stream))
            self._closing = asyncio.get_running_loop().call_later(_IDLE_SECONDS, self.close)

    def close(self) -> None:
        self._reader.close()


def _whole(stream: IO[bytes]) -> bytes:
    stream.seek(0)
    return stream.read()
