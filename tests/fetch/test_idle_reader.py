"""The process that reads large pages ends when it is idle, and comes back for the next one."""

import asyncio
import os
from io import BytesIO
from pathlib import Path

from scrapy import Spider
from scrapy.settings import Settings

from webcensus.pipelines import read
from webcensus.pipelines.isolation import QUICK_BYTES
from webcensus.store.rows import Capture, Kind
from webcensus.web.outcomes import Outcome


def children():
    return {pid for path in Path(f"/proc/{os.getpid()}/task").glob("*/children") for pid in path.read_text().split()}


def test_an_idle_reader_ends_and_another_reads_the_next_page(monkeypatch):
    monkeypatch.setattr(read, "_IDLE_SECONDS", 0)
    spider = Spider("any")
    spider.settings = Settings()
    pipeline, others = read.ReadPipeline(spider), children()

    async def title_read(title):
        capture, stream = Capture("http://a.example/", Outcome.OK, Kind.CONTENT, media_type="text/html"), BytesIO()
        stream.write(f"<title>{title}</title>".encode() + b"word " * QUICK_BYTES)
        await pipeline.read(capture, stream)
        assert children() - others
        await asyncio.sleep(0.01)
        assert not children() - others
        return capture.title

    async def both():
        return [await title_read("One"), await title_read("Two")]

    assert asyncio.run(both()) == ["One", "Two"]
