"""The session of a spider that asks for URLs of its own choosing, and awaits each answer.

Its captures go to `raw/probes`, apart from the census. Delays, robots.txt and the guard hold as in a crawl.
"""

import asyncio
import sys
import time
from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import Any, TypeVar

from webcensus.fetch.budget import Budget
from webcensus.fetch.job import Job
from webcensus.fetch.session import Session
from webcensus.fetch.visits import Chain, Turn, Visit
from webcensus.store.history import history_of
from webcensus.store.rows import Capture, Kind
from webcensus.web.outcomes import Outcome, is_settling
from webcensus.web.urls import host_of, is_fetchable

_AT_ONCE = 256
_SIGNPOST_WORDS = 100
_Item = TypeVar("_Item")


class ProbeSession(Session):
    def __init__(self, job: Job, retry_waits: Sequence[float], patience: float) -> None:
        super().__init__(job, Budget(None, sys.maxsize), retry_waits, patience)
        self.done = self.planned = 0  # for the progress line, in the spider's own unit
        self.findings: list[str] = []  # lines for the user, shown as the run ends
        self.advice = ""  # what to do if it is stopped
        self.has_heard_a_server = False
        self.is_offline = False  # for the spider to set, if it has learnt nothing without an answer

    def open(self) -> None:
        with history_of(self.job.census, this_run=self.run.id) as history:
            self.recall_hosts(history)

    def has_work(self) -> bool:
        return self.ending == "interrupted"

    async def fetch(self, url: str) -> Capture:
        """One request, or the decision not to send it. The capture has its id."""
        return (await self.ask(Visit(url))).capture

    async def follow(
        self,
        url: str,
        may_follow: Callable[[str], bool] = is_fetchable,
        kind: Kind = Kind.CONTENT,
        *,
        with_refreshes: bool = True,
    ) -> list[Capture]:
        """Each hop from `url`, through redirects and refreshes, with the chain's own cookies."""
        visit, hops = Visit(url, kind), []
        while True:
            turn = await self.ask(visit)
            capture = turn.capture
            hops.append(capture)
            # A full page that refreshes to another is read first, and perhaps only sends an idle reader away.
            refresh_to = capture.refresh_to if with_refreshes and (capture.words or 0) < _SIGNPOST_WORDS else None
            target = capture.redirect_to if capture.outcome is Outcome.REDIRECT else refresh_to
            urls = tuple(hop.url for hop in hops)
            if not target or not may_follow(target) or (capture.refresh_to and target in urls):
                return hops
            visit = Visit(target, kind, hops=len(hops), chain=Chain(urls, turn.cookies))

    async def wait_to_try_again(self, url: str, tries: int = 1) -> bool:
        """Sleep until a new try could end otherwise. False, at once, if that would take too long."""
        wait = self.retry_waits[min(tries, len(self.retry_waits)) - 1]
        wait = max(wait, self.robots.failure_ends_at(url) - time.monotonic())
        if wait <= self.patience:
            await asyncio.sleep(wait)
            self.dispatcher.forget_failed_lookup(host_of(url))
        return wait <= self.patience

    def progress(self) -> dict[str, Any]:
        return super().progress() | {"done": self.done, "planned": self.planned}

    def take_in(self, turn: Turn) -> None:
        visit, capture = turn.visit, turn.capture
        self.has_heard_a_server |= capture.status is not None
        if visit.kind is Kind.ROBOTS:
            return
        if capture.outcome is Outcome.REDIRECT and visit.comes_round_to(capture.redirect_to, turn.cookies):
            capture.outcome = Outcome.REDIRECT_LOOP
        capture.hops, capture.is_settled = visit.hops, is_settling(capture.outcome, capture.status)
        self.tally(capture)

    def land(self, capture: Capture) -> None:
        self.run.add(capture, "probes")


async def for_each(items: Iterable[_Item], work: Callable[[_Item], Awaitable[None]], at_once: int = _AT_ONCE) -> None:
    """Works on a bounded number of items at a time. Make each host one item, so that a slow one takes one place."""
    left = iter(items)

    async def worker() -> None:
        for item in left:
            await work(item)

    try:
        async with asyncio.TaskGroup() as workers:
            for _ in range(at_once):
                workers.create_task(worker())
    except ExceptionGroup as errors:
        raise errors.exceptions[0] from None
