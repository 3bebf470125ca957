"""Step 1: read the answer into the capture's fields."""

import asyncio
import logging
from dataclasses import fields
from typing import Self

from scrapy.crawler import Crawler

from webcensus.pipelines.contents import note_headers, read_content, unpack
from webcensus.pipelines.isolation import IsolatedReader, TookTooLong
from webcensus.store.rows import Capture
from webcensus.web import limits
from webcensus.web.outcomes import Outcome

logger = logging.getLogger(__name__)

_QUICK_BYTES = 256 * 1024  # the worst markup of this size holds the crawl for two or three seconds


class ReadPipeline:
    def __init__(self, parse_seconds: float) -> None:
        self._isolated = IsolatedReader(parse_seconds)
        self._one_at_a_time = asyncio.Lock()

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler.settings.getfloat("CENSUS_PARSE_SECONDS", limits.PARSE_SECONDS))

    async def process_item(self, capture: Capture) -> Capture:
        note_headers(capture)
        if capture.stream:
            try:
                await self._read(capture)
            except TookTooLong:
                capture.outcome = Outcome.PARSE_CAP
            except ValueError as error:
                capture.outcome, capture.detail = Outcome.UNREADABLE, str(error)[:200]
            finally:
                capture.stream.close()
                capture.stream = None
        return capture

    def close_spider(self) -> None:
        self._isolated.close()

    async def _read(self, capture: Capture) -> None:
        assert capture.stream
        if capture.stream.tell() <= _QUICK_BYTES:
            content = _content(capture)
            if len(content) <= _QUICK_BYTES:
                _read_here(capture, content)
                return
            del content  # large ones wait their turn packed, or on disk
        async with self._one_at_a_time:
            result = await asyncio.to_thread(self._isolated.read, capture, _content(capture))
        for field in fields(capture):
            if field.name not in ("turn", "stream"):
                setattr(capture, field.name, getattr(result, field.name))


def _read_here(capture: Capture, content: bytes) -> None:
    """One page that trips a parser must not end the crawl, in this run and in every later one."""
    try:
        read_content(capture, content)
    except BaseException as error:  # a panic in a Rust extension is no Exception
        logger.exception("Cannot read %r", capture.url)
        raise ValueError(repr(error)) from error


def _content(capture: Capture) -> bytes:
    assert capture.stream
    capture.stream.seek(0)
    return unpack(capture, capture.stream.read())
