"""Take the next round: revisit every page, oldest first, and follow what is new."""

from typing import Any

from webcensus.crawl.job import CrawlJob
from webcensus.crawl.options import RefreshOptions
from webcensus.crawl.spider import FrontierSpider
from webcensus.fetch.job import Job


class RefreshSpider(FrontierSpider):
    name = "refresh"

    @classmethod
    def job_from(cls, **arguments: Any) -> Job:
        return CrawlJob.of(RefreshOptions.given(arguments))
