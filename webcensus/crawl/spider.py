"""A spider whose requests come from the frontier, alone or as one of several workers."""

from typing import Any, Self

from scrapy.crawler import Crawler

from webcensus.crawl.job import CrawlJob
from webcensus.crawl.session import CrawlSession
from webcensus.fetch.job import Job
from webcensus.fetch.spider import CapturingSpider


class FrontierSpider(CapturingSpider):
    @classmethod
    def check(cls, job: Job) -> None:
        super().check(job)
        if isinstance(job, CrawlJob) and job.redis:
            from webcensus.crawl.redis.connection import check_redis  # the client is slow to load

            check_redis(job.redis)

    @classmethod
    def session_class_for(cls, job: Job) -> type[CrawlSession]:
        if job.shares_the_census:
            from webcensus.crawl.redis.session import SharedSession  # the Redis client is slow to load

            return SharedSession
        return CrawlSession

    @classmethod
    def from_crawler(cls, crawler: Crawler, *arguments: Any, **named: Any) -> Self:
        spider = super().from_crawler(crawler, *arguments, **named)
        if spider.session.job.shares_the_census:
            crawler.settings.set("SCHEDULER", "webcensus.crawl.redis.scheduler.SharedScheduler", "spider")
        return spider
