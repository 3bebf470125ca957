"""Crawl from the seeds, breadth first. Run again, it goes on where it stopped."""

from typing import Any

from webcensus.crawl.spider import FrontierSpider
from webcensus.fetch.job import Job
from webcensus.spiders.arguments import crawl_job


class CensusSpider(FrontierSpider):
    name = "census"

    @classmethod
    def job_from(cls, **arguments: Any) -> Job:
        return crawl_job("crawl", **arguments)
