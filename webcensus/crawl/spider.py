"""A spider whose requests come from the frontier, alone or as one of several workers."""

from functools import cached_property
from typing import Any, Self

from scrapy import Request, Spider
from scrapy.crawler import Crawler

from webcensus.crawl.job import CrawlJob
from webcensus.crawl.requests import UserRequests
from webcensus.crawl.session import CrawlSession
from webcensus.errors import Refused
from webcensus.fetch.job import Job
from webcensus.fetch.machinery import ABOVE_ALL
from webcensus.fetch.requests import EVERY_STATUS
from webcensus.fetch.spider import CapturingSpider
from webcensus.fetch.visits import Visit

_USUAL_META = {"turn", "verbatim_url", "depth", "is_start_request", *EVERY_STATUS}


class FrontierSpider(CapturingSpider):
    session: CrawlSession

    @classmethod
    def check(cls, job: Job, settings: Any) -> None:
        assert isinstance(job, CrawlJob)
        job.redis = job.redis or settings["REDIS_URL"] or None
        has_own_start = cls.start is not Spider.start or cls.__init__ is not Spider.__init__
        may_be_pushed = job.redis and (settings["REDIS_URL"] or "MAX_IDLE_TIME_BEFORE_CLOSE" in settings)
        job.awaits_seeds = job.kind == "crawl" and bool(has_own_start or hasattr(cls, "start_urls") or may_be_pushed)
        super().check(job, settings)
        if job.workers > 1 and settings["FEEDS"]:
            raise Refused("The workers would all write to the same FEEDS. Start each by itself, with its own feed.")
        if job.redis:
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
        if url := spider.session.job.redis:  # for scrapy-redis, and any component of it that the user adds
            crawler.settings.set("REDIS_URL", url, ABOVE_ALL)
        return spider

    def admit(self, request: Request) -> bool:
        has_callbacks = {request.callback, request.errback} - {None, self.parse, self.on_response, self.on_failure}
        is_plain = not (has_callbacks or request.cb_kwargs or request.headers or request.meta.keys() - _USUAL_META)
        if is_queued := self._requests.admit(request, is_plain=is_plain):
            self.session.ending = "interrupted"  # it may have come after all else was done
        return is_queued

    def has_covered(self, visit: Visit) -> bool:
        return self._requests.has_covered(visit)

    @cached_property
    def _requests(self) -> UserRequests:
        return UserRequests(self.session)
