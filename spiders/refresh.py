"""Take the next round: revisit every page, oldest first, and follow what is new."""

from typing import Any

from webcensus.crawl.job import Job
from webcensus.crawl.spider import CapturingSpider
from webcensus.spiders.arguments import crawl_job


class RefreshSpider(CapturingSpider):
    name = "refresh"

    @classmethod
    def job_from(cls, **arguments: Any) -> Job:
        return crawl_job("refresh", **arguments)
