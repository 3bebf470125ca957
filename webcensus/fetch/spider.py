"""What every spider of a census does: hold the folder, run a session, and yield one capture a request."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, Self

from scrapy import Spider, signals
from scrapy.crawler import Crawler
from scrapy.http import Response
from twisted.python.failure import Failure

from webcensus.errors import CensusError
from webcensus.fetch.job import Job
from webcensus.fetch.probes import ProbeSession
from webcensus.fetch.requests import NotSent, Postponed, turn_of
from webcensus.fetch.session import Session
from webcensus.settings import CENSUS_MACHINERY
from webcensus.store.locks import locked
from webcensus.store.rows import Capture
from webcensus.web.outcomes import Outcome

logger = logging.getLogger(__name__)


class CapturingSpider(Spider):
    custom_settings = CENSUS_MACHINERY
    session: Session

    @classmethod
    def job_from(cls, **arguments: Any) -> Job:
        """Read the spider's `-a` arguments, or the command's options of the same names."""
        raise NotImplementedError

    @classmethod
    def check(cls, job: Job) -> None:
        job.check()

    @classmethod
    @contextmanager
    def opened(cls, job: Any, settings: Any) -> Iterator[Session]:
        """A session, ready to crawl, for as long as the census is ours."""
        cls.check(job)
        census, is_shared = job.census, job.shares_the_census
        with census.held_for(job.kind + " --redis" * is_shared, is_shared=is_shared):
            with locked(census.cache / "starting"):  # workers that start together make the folder one at a time
                job.join_the_census()
                waits = [float(wait) for wait in settings.getlist("CENSUS_RETRY_WAITS")]
                session = cls.session_class_for(job)(job, waits, settings.getfloat("CENSUS_PATIENCE"))
            session.open()
            yield session

    @classmethod
    def session_class_for(cls, job: Job) -> Callable[[Any, list[float], float], Session]:
        raise NotImplementedError

    @classmethod
    def from_crawler(cls, crawler: Crawler, *_: Any, session: Session | None = None, **arguments: Any) -> Self:
        spider = super().from_crawler(crawler)
        if session is None:
            held = ExitStack()
            session = held.enter_context(cls.opened(cls.job_from(**arguments), crawler.settings))
            crawler.signals.connect(held.close, signals.engine_stopped, weak=False)
        spider.session = session
        for signal in (signals.spider_error, signals.item_error):
            crawler.signals.connect(spider._on_fault, signal)
        return spider

    async def start(self) -> AsyncIterator[Any]:
        """The frontier follows from `raw/`, seeds included."""
        return
        yield

    def parse(self, response: Response, **_: Any) -> Iterator[Capture]:
        assert response.request
        yield turn_of(response.request).capture

    def record_failure(self, failure: Failure) -> Iterator[Capture]:
        if isinstance(failure.value, Postponed):
            return
        capture = turn_of(failure.request).capture  # type: ignore[attr-defined]
        if not isinstance(failure.value, NotSent):
            capture.outcome, capture.detail = Outcome.NOT_REQUESTABLE, repr(failure.value)[:200]
            logger.warning("Cannot request %r: %s", capture.url, failure.getTraceback())
        yield capture

    def has_work(self) -> bool:
        with self.stopping_on_errors():
            return not self.session.failure and self.session.has_work()
        return False

    def closed(self, reason: str) -> None:
        with self.stopping_on_errors():
            self.session.close()

    @contextmanager
    def stopping_on_errors(self) -> Iterator[None]:
        """End the run, rather than fetch what could not be kept."""
        try:
            yield
        except (OSError, CensusError) as error:
            self._stop(error)

    def _on_fault(self, failure: Failure) -> None:
        assert failure.value
        self._stop(failure.value)

    def _stop(self, error: BaseException) -> None:
        if isinstance(error, OSError):
            message = f"Cannot write to {self.session.job.census.shown}: {error}"
        else:
            message = str(error) if isinstance(error, CensusError) else f"A fault in webcensus: {error!r}"
        self.session.failure = self.session.failure or message
        self.session.budget.close()


class ProbeSpider(CapturingSpider):
    """A spider whose work is one coroutine, which awaits its session's `fetch` and `follow`."""

    session: ProbeSession
    _task: asyncio.Task[None] | None = None

    @classmethod
    def session_class_for(cls, job: Job) -> type[ProbeSession]:
        return ProbeSession

    async def probe(self) -> None:
        raise NotImplementedError

    async def start(self) -> AsyncIterator[Any]:
        self._task = asyncio.create_task(self._run_probes())
        return
        yield

    def closed(self, reason: str) -> None:
        if self._task:
            self._task.cancel()
        super().closed(reason)

    async def _run_probes(self) -> None:
        try:
            await self.probe()
            self.session.ending = "offline" if self.session.is_offline else "finished"
        except Exception as error:
            if not isinstance(error, CensusError | OSError):
                logger.exception("The probes failed")
            self._stop(error)
        self.session.dispatcher.wake()


def spider_of(crawler: Crawler) -> CapturingSpider:
    assert isinstance(crawler.spider, CapturingSpider)
    return crawler.spider
