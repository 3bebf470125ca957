"""Crawl from the seeds, breadth first. Run again, it goes on where it stopped."""

from webcensus.crawl.job import CrawlJob
from webcensus.crawl.options import CrawlOptions
from webcensus.crawl.spider import FrontierSpider


class CensusSpider(FrontierSpider):
    name = "census"
    job_class, options_class = CrawlJob, CrawlOptions
