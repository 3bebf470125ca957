"""Take the next round: revisit every page, oldest first, and follow what is new."""

from typing import Any

from webcensus.crawl.spider import FrontierSpider
from webcensus.fetch.job import Job
from webcensus.spiders.arguments import crawl_job


class RefreshSpider(FrontierSpider):
    name = "refresh"

    @classmethod
    def job_from(cls, **arguments: Any) -> Job:
        return crawl_job("refresh", **arguments)
