"""Crawl from the seeds, breadth first. Run again, it goes on where it stopped."""

from typing import Any

from webcensus.crawl.job import Job
from webcensus.crawl.spider import CapturingSpider
from webcensus.spiders.arguments import job_from_arguments


class CensusSpider(CapturingSpider):
    name = "census"

    @classmethod
    def job_from(cls, **arguments: Any) -> Job:
        return job_from_arguments("crawl", **arguments)
