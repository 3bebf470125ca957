"""One run of a spider: gives out turns, and keeps every host's pace and robots rules."""

import asyncio
import math
import time
from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from webcensus.fetch.budget import Budget
from webcensus.fetch.disk_queue import DiskQueue
from webcensus.fetch.dispatcher import Dispatcher
from webcensus.fetch.dns import Lookup, Resolver
from webcensus.fetch.hosts import Priority
from webcensus.fetch.job import Job
from webcensus.fetch.pace import LONGEST_REST
from webcensus.fetch.robots_cache import RobotsCache
from webcensus.fetch.visits import Turn, Visit
from webcensus.store.heartbeats import end_heartbeat, write_heartbeat
from webcensus.store.history import History
from webcensus.store.rows import Capture, Kind, now
from webcensus.store.runs import Run
from webcensus.web import limits
from webcensus.web.headers import retry_after_seconds
from webcensus.web.outcomes import OUR_FAULTS, Outcome, is_strain
from webcensus.web.patterns import RequestRules
from webcensus.web.traps import cap_on
from webcensus.web.urls import host_of, is_fetchable

_KEPT_DETAILS = 20


class Session(ABC):
    scheduler = "webcensus.fetch.scheduler.PoliteScheduler"

    def __init__(self, job: Job, budget: Budget, retry_waits: Sequence[float], patience: float) -> None:
        self.job = job
        self.resolver = Resolver(job.census.names_file)
        job.census.save(job.lasting_options())
        self.run = Run(job.census, job.kind, job.round, job.recorded_options())
        self.forgotten = job.census.forgotten()
        self.budget = budget
        self.dispatcher = Dispatcher(job.options.delay, budget, self.resolver, DiskQueue(job.census.cache))
        self.robots = RobotsCache(self.dispatcher, retry_waits)
        self.outcomes: Counter[Outcome] = Counter()
        self.examples: dict[Outcome, str] = {}
        self.details: defaultdict[Outcome, list[str]] = defaultdict(list)  # the first few that differ
        self.notices: dict[str, tuple[int, str]] = {}  # on the user's own components: how often, and an example
        self.fetched_intermediates: dict[str, str] = {}  # the URL of the certificate that an origin left out
        self.errors = 0
        self.cut_off: set[str] = set()  # hosts whose last try failed through a fault on our side
        self.failure: str | None = None
        self.ending = "interrupted"
        self.retry_waits = retry_waits
        # Our own delay, however long, is no reason to give up.
        self.patience = max(patience, 2 * job.options.delay)
        lasting = job.census.options()
        self._rules = RequestRules(lasting.exclude, lasting.follow)

    @abstractmethod
    def open(self) -> None: ...

    @abstractmethod
    def has_work(self) -> bool: ...

    @abstractmethod
    def take_in(self, turn: Turn) -> None:
        """Act on an answer, robots.txt included, and note in its capture what a later run must know."""

    def reads_document_at(self, url: str) -> bool:
        return False

    def wants_content_of(self, capture: Capture) -> bool:
        return False

    def pipelines(self) -> list[str]:
        """What each capture passes through, by their names within the package."""
        archive = ["pipelines.archive.ArchivePipeline"] * getattr(self.job.options, "warc", False)
        return [*archive, "pipelines.read.ReadPipeline", "pipelines.land.LandPipeline"]

    def next_turn(self) -> Turn | None:
        return self.dispatcher.take()

    def next_due(self) -> float:
        return self.dispatcher.next_due()

    def progress(self) -> dict[str, Any]:
        return {"kind": self.job.kind}

    def flush(self) -> None:
        self.run.flush()

    def write_heartbeat(self) -> None:
        write_heartbeat(self.job.census, self.run.id, self.progress())

    def land(self, capture: Capture) -> None:
        self.run.add(capture)

    def untried(self) -> int:
        return 0

    def close(self) -> None:
        self.dispatcher.close()
        self.resolver.close()
        end_heartbeat(self.job.census, self.run.id)
        is_cut_short = bool(self.failure) or self.ending == "interrupted"
        self.run.end("failed" if self.failure else self.ending, max(self.untried(), int(is_cut_short)))

    async def ask(self, visit: Visit) -> Turn:
        """One request, or the decision not to send it. Its capture has been landed, and has its id."""
        waiter = visit.waiter = asyncio.Future[Turn]()
        if objection := self._objection_to(visit):
            return self._refuse(visit, objection)
        self.dispatcher.add(visit, Priority.AWAITED)
        self.dispatcher.wake()
        try:
            while not waiter.done():
                if self._is_resting(visit.url) and self.dispatcher.withdraw(visit):
                    await asyncio.sleep(0)  # a long run of these must not hold up the rest
                    return self._refuse(visit, Outcome.HOST_RESTING)
                await asyncio.wait([waiter], timeout=1)
        except asyncio.CancelledError:
            self.dispatcher.withdraw(visit)
            raise
        visit.waiter = None  # or the visit and its turn would keep each other alive
        return waiter.result()

    def _objection_to(self, visit: Visit) -> Outcome | None:
        if not is_fetchable(visit.url):
            return Outcome.NOT_REQUESTABLE
        if visit.hops > limits.HOPS:
            return Outcome.HOP_CAP
        return cap_on(visit.url) or self._rules.objection_to(visit.url)

    def _is_resting(self, url: str) -> bool:
        host = self.dispatcher.host(host_of(url))
        awaited = self.dispatcher.host(host_of(host.awaited_robots or url))
        return max(host.pace.due, awaited.pace.due) > time.monotonic() + self.patience

    def _refuse(self, visit: Visit, outcome: Outcome) -> Turn:
        turn = Turn(visit, Lookup(), Capture(visit.url, outcome, visit.kind))
        self.take_in(turn)
        self.land(turn.capture)
        return turn

    def hold(self, turn: Turn) -> None:
        """Before its page is rendered: what the page asks for may go, at the host's pace, until it is concluded."""
        self._keep_pace(turn)
        self.dispatcher.hold(turn)

    def postpone(self, turn: Turn) -> None:
        """Give the turn back unused; the visit goes first when its host is next free."""
        self.dispatcher.add(turn.visit, Priority.URGENT)
        self.give_back(turn)

    def give_back(self, turn: Turn) -> None:
        self.dispatcher.finish(turn, is_served=False)
        turn.capture.turn = None

    def conclude(self, capture: Capture) -> None:
        turn: Turn = capture.turn
        capture.turn = None
        if not turn.is_held:
            self._keep_pace(turn)
        if capture.outcome in OUR_FAULTS:
            self.cut_off.add(host_of(capture.url))
        elif self.cut_off:
            self.cut_off.discard(host_of(capture.url))
        if capture.kind is Kind.ROBOTS:
            self.robots.learn(capture)
        elif capture.counts_as_page:
            self.robots.note_page(capture.url)
        self.take_in(turn)
        is_served = capture.kind is not Kind.ROBOTS and capture.outcome is not Outcome.REDIRECT
        self.dispatcher.finish(turn, is_served=is_served)
        if turn.visit.waiter:
            turn.visit.waiter.set_result(turn)

    def tally(self, capture: Capture) -> None:
        self.outcomes[capture.outcome] += 1
        self.errors += capture.outcome is Outcome.ERROR_STATUS or (not capture.is_settled and not capture.redirect_to)
        if capture.detail and len(details := self.details[capture.outcome]) < _KEPT_DETAILS:
            details += [capture.detail] * (capture.detail not in details)
        cause = capture.detail or capture.status
        self.examples.setdefault(capture.outcome, capture.url[:120] + (f" ({cause})" if cause else ""))

    def recall_hosts(self, history: History) -> None:
        """What earlier runs of any spider still owe each host, and what they learnt of it."""
        for row in history.rows("earlier_robots"):
            self.robots.recall(**row)
        self.resolver.recall(host_of(row["origin"]) for row in history.rows("answering_origins"))
        if history.was_last_run_killed():  # its last requests were never landed
            self.dispatcher.last_request_at = time.monotonic()
        for row in history.rows("rests"):
            owed = (row["rest_until"] - now()).total_seconds()
            if owed > 0:
                self.dispatcher.host(host_of(row["origin"])).pace.rest(time.monotonic() + owed)

    def _keep_pace(self, turn: Turn) -> None:
        capture = turn.capture
        if turn.ended_at is None:
            return
        pace = self.dispatcher.host(host_of(capture.url)).pace
        # A failing robots.txt already waits longer each time, and holds everything on its origin meanwhile.
        # That port 80 is closed says nothing of the server on port 443.
        is_excused = capture.kind is Kind.ROBOTS or (capture.kind is Kind.HTTPS_CHECK and capture.status is None)
        if is_strain(capture.outcome, capture.status) and not is_excused:
            pace.strained(turn.ended_at, is_throttled=capture.status in (429, 503))
        else:
            pace.answered(turn.ended_at, capture.seconds or 0.0)
        if "retry-after" in capture.headers and (capture.status or 0) >= 300:
            asked = retry_after_seconds(capture.headers["retry-after"], capture.headers.get("date"), now())
            pace.rest(turn.ended_at + min(asked, LONGEST_REST) if asked else -math.inf)
        capture.rest_until = now() + timedelta(seconds=min(pace.due - time.monotonic(), LONGEST_REST))
