"""Step 1: read the answer into the capture's fields."""

import asyncio
from typing import IO

from scrapy import Spider

from webcensus.pipelines.contents import note_headers, note_wall
from webcensus.pipelines.isolation import QUICK_BYTES, IsolatedReader, read_if_quick
from webcensus.store.rows import Capture
from webcensus.web import limits
from webcensus.web.kept_headers import kept_headers


class ReadPipeline:
    def __init__(self, spider: Spider) -> None:
        self._isolated = IsolatedReader(spider.settings.getfloat("CENSUS_PARSE_SECONDS", limits.PARSE_SECONDS))
        self._one_at_a_time = asyncio.Lock()

    async def process_item(self, capture: Capture) -> Capture:
        note_headers(capture)
        if exchange := capture.turn.exchange:
            capture.response_headers = kept_headers(capture.headers, exchange.sent)
        if capture.stream:
            with capture.stream as stream:
                if stream.tell() > QUICK_BYTES or not read_if_quick(capture, _whole(stream)):
                    async with self._one_at_a_time:  # large ones wait their turn packed, or on disk
                        await asyncio.to_thread(self._isolated.read_into, capture, _whole(stream))
            capture.stream = None
        note_wall(capture, exchange.error_start if exchange else b"")
        return capture

    def close_spider(self) -> None:
        self._isolated.close()


def _whole(stream: IO[bytes]) -> bytes:
    stream.seek(0)
    return stream.read()
