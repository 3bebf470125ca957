"""Crawl from the seeds, breadth first. Run again, it goes on where it stopped."""

from typing import Any

from webcensus.crawl.job import CrawlJob
from webcensus.crawl.options import CrawlOptions
from webcensus.crawl.spider import FrontierSpider
from webcensus.fetch.job import Job


class CensusSpider(FrontierSpider):
    name = "census"

    @classmethod
    def job_from(cls, **arguments: Any) -> Job:
        return CrawlJob.of(CrawlOptions.given(arguments))
