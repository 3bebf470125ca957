"""Step 2: tell the spider's session, which queues what follows and frees the host."""

from collections.abc import Callable
from typing import Any, Self

from scrapy.crawler import Crawler

from webcensus.store.rows import Capture


class FollowPipeline:
    def __init__(self, conclude: Callable[[Capture], None]) -> None:
        self._conclude = conclude

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        spider: Any = crawler.spider
        return cls(spider.session.conclude)

    def process_item(self, capture: Capture) -> Capture:
        self._conclude(capture)
        return capture
