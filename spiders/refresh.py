"""Take the next round: revisit every page, oldest first, and follow what is new."""

from webcensus.crawl.job import CrawlJob
from webcensus.crawl.options import RefreshOptions
from webcensus.crawl.spider import FrontierSpider


class RefreshSpider(FrontierSpider):
    name = "refresh"
    job_class, options_class = CrawlJob, RefreshOptions
