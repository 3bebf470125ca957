"""What every spider of a census does: hold the folder, run a session, and land one capture a request."""

import asyncio
import inspect
import logging
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from typing import Any, Self

from pydispatch.dispatcher import getAllReceivers
from scrapy import Request, Spider, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response
from twisted.python.failure import Failure

from webcensus.errors import CensusError
from webcensus.fetch import machinery
from webcensus.fetch.items import item_of
from webcensus.fetch.job import Job
from webcensus.fetch.probes import ProbeSession
from webcensus.fetch.requests import FetchError, Postponed, turn_of
from webcensus.fetch.session import Session
from webcensus.fetch.visits import Visit
from webcensus.options import Model
from webcensus.settings import CENSUS_PATIENCE, CENSUS_RETRY_WAITS
from webcensus.store.locks import locked
from webcensus.store.losses import write_off
from webcensus.store.rows import Capture, Kind
from webcensus.web.typed import without_password

logger = logging.getLogger(__name__)


class CapturingSpider(Spider):
    session: Session
    job_class: Any  # its `of` makes the job from the options
    options_class: type[Model]

    @classmethod
    def job_from(cls, **arguments: Any) -> Job:
        """Read the spider's `-a` arguments, or the command's options of the same names."""
        job: Job = cls.job_class.of(cls.options_class.given(arguments))
        return job

    @classmethod
    def check(cls, job: Job, settings: Any) -> None:
        job.check()

    @classmethod
    @contextmanager
    def opened(cls, job: Any, settings: Any) -> Iterator[Session]:
        """A session, ready to crawl, for as long as the census is ours."""
        cls.check(job, settings)
        census, is_shared = job.census, job.shares_the_census
        with census.held_for(job.kind + " --redis" * is_shared, is_shared=is_shared):
            with locked(census.cache / "starting"):  # workers that start together make the folder one at a time
                job.check_the_parts()
                job.join_the_census()
                waits = [float(wait) for wait in settings.getlist("CENSUS_RETRY_WAITS", CENSUS_RETRY_WAITS)]
                session = cls.session_class_for(job)(job, waits, settings.getfloat("CENSUS_PATIENCE", CENSUS_PATIENCE))
                if job.credentials:
                    census.make_private()
            write_off(census, job.lost)
            session.open()
            yield session

    @classmethod
    def session_class_for(cls, job: Job) -> Callable[[Any, list[float], float], Session]:
        raise NotImplementedError

    @classmethod
    def take_own(cls, arguments: dict[str, Any]) -> dict[str, Any]:
        """Takes out the `-a` arguments that a subclass names in its `__init__`."""
        names = arguments.keys() & inspect.signature(cls).parameters.keys() - {"name", "kwargs"}
        return {name: arguments.pop(name) for name in names}

    @classmethod
    def from_crawler(cls, crawler: Crawler, *_: Any, session: Session | None = None, **arguments: Any) -> Self:
        spider = super().from_crawler(crawler, **cls.take_own(arguments))
        if session is None:
            held = ExitStack()
            session = held.enter_context(cls.opened(cls.job_from(**arguments), crawler.settings))
            crawler.signals.connect(held.close, signals.engine_stopped, weak=False)
        spider.session, is_ours = session, cls.__module__.startswith("webcensus.")
        for name in machinery.install(crawler.settings, session.scheduler, has_callbacks=not is_ours):
            spider.notice("a setting was ignored, since the safeguards depend on ours", name)
        crawler.signals.connect(spider._open, signals.spider_opened)
        crawler.signals.connect(spider._close, signals.spider_closed)  # a subclass may have a `closed` of its own
        for signal in (signals.spider_error, signals.item_error):
            crawler.signals.connect(spider._on_error, signal)
        return spider

    async def record(self, capture: Capture) -> None:
        try:
            await self._pipelines.process_item_async(capture)
        except Exception as error:
            self._stop(error)

    def parse(self, response: Response, **_: Any) -> Any:
        """Yields the landed row as an item. A subclass's own `parse` is called for pages alone."""
        assert response.request
        yield from _items_of(turn_of(response.request).capture)

    def on_response(self, response: Response) -> Any:
        assert response.request
        capture = turn_of(response.request).capture
        is_page = capture.is_page or (response.body and not capture.is_requested)  # or a middleware's stand-in
        return self.parse(response) if (is_page if self._has_own_parse else self._are_items_read) else None

    def on_failure(self, failure: Failure) -> Any:
        request: Request = failure.request  # type: ignore[attr-defined]
        turn = turn_of(request)
        theirs = turn.visit.request
        if isinstance(failure.value, Postponed) or (theirs and turn.goes_on):
            return None
        if theirs and theirs.errback and theirs.errback != self.on_failure:
            return theirs.errback(failure)
        if isinstance(failure.value, FetchError):
            return None if self._has_own_parse else _items_of(turn.capture)
        if not isinstance(failure.value, IgnoreRequest):
            self._on_error(failure)
        return failure  # for Scrapy to log

    def admit(self, request: Request) -> bool:
        """Queue a user's request, unless it is a repeat. Raises ValueError with the reason why it cannot be."""
        raise ValueError(f"the spider {self.name} chooses its own URLs")

    def has_covered(self, visit: Visit) -> bool:
        return False

    def refuse(self, request: Request, reason: str) -> IgnoreRequest:
        self.notice(f"a request was refused: {reason}", request.url)
        return IgnoreRequest(reason)

    def notice(self, what: str, example: str) -> None:
        """For the log now, and for the terminal at the end."""
        example = without_password(example)[:200]
        logger.warning("%s (%r)", what, example)
        count, first = self.session.notices.get(what, (0, example))
        self.session.notices[what] = count + 1, first

    def has_work(self) -> bool:
        with self.stopping_on_errors():
            return not self.session.failure and self.session.has_work()
        return False

    @property
    def _has_own_parse(self) -> bool:
        return type(self).parse is not CapturingSpider.parse

    @cached_property
    def _are_items_read(self) -> bool:
        """If not, making them would only cost time."""
        has_components = self.settings["ITEM_PIPELINES"] or self.settings["SPIDER_MIDDLEWARES"]
        return bool(has_components or any(getAllReceivers(self.crawler, signals.item_scraped)))

    async def _open(self) -> None:
        self._pipelines = machinery.capture_pipelines(self, self.session.pipelines())
        await self._pipelines.open_spider_async()

    async def _close(self) -> None:
        if hasattr(self, "_pipelines"):  # not if a user's component failed to open
            await self._pipelines.close_spider_async()
        with self.stopping_on_errors():
            self.session.close()

    @contextmanager
    def stopping_on_errors(self) -> Iterator[None]:
        """End the run, rather than fetch what could not be kept."""
        try:
            yield
        except (OSError, CensusError) as error:
            self._stop(error)

    def _on_error(self, failure: Failure) -> None:
        self.notice("a callback, middleware or pipeline raised an error, which is in the log", repr(failure.value))

    def _stop(self, error: BaseException) -> None:
        if not isinstance(error, CensusError | OSError):
            logger.error("The run failed", exc_info=error)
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

    async def probe(self, session: ProbeSession, job: Any) -> None:
        raise NotImplementedError

    async def start(self) -> AsyncIterator[Any]:
        self._task = asyncio.create_task(self._run_probes())
        return
        yield

    async def _close(self) -> None:
        if self._task:
            self._task.cancel()
        await super()._close()

    async def _run_probes(self) -> None:
        try:
            await self.probe(self.session, self.session.job)
            self.session.ending = "offline" if self.session.is_offline else "finished"
        except Exception as error:
            self._stop(error)
        self.session.dispatcher.wake()


def _items_of(capture: Capture) -> list[dict[str, Any]]:
    return [item_of(capture)] if capture.is_requested and capture.kind is Kind.CONTENT else []


def spider_of(crawler: Crawler) -> CapturingSpider:
    assert isinstance(crawler.spider, CapturingSpider)
    return crawler.spider
