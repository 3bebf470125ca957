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


class ReadPipeline:
    def __init__(self, spider: Spider) -> None:
        seconds = spider.settings.getfloat("CENSUS_PARSE_SECONDS", limits.PARSE_SECONDS)
        # Each starts its process when it is first needed. With two, no page waits for a slow document.
        self._for_pages, self._for_files = ((IsolatedReader(seconds), asyncio.Lock()) for _ in range(2))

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
                reader, one_at_a_time = self._for_pages if capture.media_type in PAGE_TYPES else self._for_files
                async with one_at_a_time:  # large ones wait their turn packed, or on disk
                    await asyncio.to_thread(reader.read_into, capture, _whole(stream))
        capture.stream = None

    def close_spider(self) -> None:
        for reader, _ in (self._for_pages, self._for_files):
            reader.close()


def _whole(stream: IO[bytes]) -> bytes:
    stream.seek(0)
    return stream.read()
