"""One worker of a crawl that several share."""

import json
import socket
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from webcensus.crawl.job import CrawlJob
from webcensus.crawl.redis.connection import RedisConnection, RedisUnavailable, shown
from webcensus.crawl.redis.entries import dump_cut, dump_seed, fingerprint_of, load_cut, load_seed
from webcensus.crawl.redis.frontier import SharedFrontier
from webcensus.crawl.redis.queue import LeasingQueue
from webcensus.crawl.redis.throttle import SharedThrottle
from webcensus.crawl.session import CrawlSession
from webcensus.crawl.status import LARGEST_HOSTS
from webcensus.crawl.traps.rows import Cut
from webcensus.errors import Failed, Refused
from webcensus.fetch.budget import LONGEST_CLAIM_SECONDS
from webcensus.fetch.hosts import Priority
from webcensus.fetch.visits import Turn, Visit
from webcensus.options import Mark, flag_name
from webcensus.store.history import history_of
from webcensus.store.rows import Capture, Seed
from webcensus.web.urls import host_of

_KEPT_AFTER_THE_LAST = 600  # seconds, for a worker that was cut off to find that all is done
_LEASED_AHEAD = 0.2


class SharedSession(CrawlSession):
    scheduler = "webcensus.crawl.redis.scheduler.SharedScheduler"
    frontier: SharedFrontier

    def __init__(self, job: CrawlJob, retry_waits: Sequence[float], patience: float) -> None:
        self._options_before = job.census.options()
        super().__init__(job, retry_waits, patience)
        self.view: dict[str, Any] = {}  # what Redis last said of the whole crawl
        self._throttle = SharedThrottle(self, self.redis, self.queue)
        self._away_patience, self.patience = patience / 2, max(self.patience, self._throttle.longest_turn() + 1)
        self._away_since: float | None = None
        self._shared_seeds: set[str] = set()
        self._shared_cuts: set[str] = set()
        self._seeds_read = self._cuts_read = 0
        self._workers_met: set[str] = set()
        self._unlanded: dict[int, Visit] = {}

    def _new_frontier(self) -> SharedFrontier:
        job = self.job
        prefix = f"webcensus:crawl:{job.options.name}:{job.round}:"
        self.redis = RedisConnection(job.redis or "", prefix, f"{socket.gethostname()} {self.run.id}")
        self.queue = LeasingQueue(self.redis, job.options.delay, self.budget.site_of)
        return SharedFrontier(job, self.dispatcher, self.budget, self.land, self.queue)

    def open(self) -> None:
        try:
            self._join(is_returning=False)
        except Refused:
            self.job.census.save(self._options_before)
            self.run.end("failed", 1)
            raise
        except RedisUnavailable as error:
            raise Failed(f"Cannot reach Redis at {shown(self.job.redis or '')}: {error}") from None

    def next_turn(self) -> Turn | None:
        while self.redis.is_joined and not self.job.is_called_off and (turn := super().next_turn()):
            if self._throttle.admit(turn):
                return turn
        return None

    def _pass_over(self, turn: Turn) -> None:
        super()._pass_over(turn)
        # The rest of the host's list may hold better URLs than the sample that waits here.
        if self.dispatcher.host(host := host_of(turn.visit.url)).waiting <= 1 and host in self.queue.held:
            with suppress(RedisUnavailable):
                self._lease([host])

    def _land_cut(self, cut: Cut) -> None:
        super()._land_cut(cut)
        if (text := dump_cut(cut)) not in self._shared_cuts:
            self._shared_cuts.add(text)
            with suppress(RedisUnavailable):
                self.redis.call("add_cut", cut=text)

    def next_due(self) -> float:
        return super().next_due() if self.redis.is_joined and not self.job.is_called_off else float("inf")

    def add_seeds(self, seeds: list[Seed]) -> None:
        super().add_seeds(seeds)
        with suppress(RedisUnavailable):
            self._share_seeds([*self.seeds.arrivals, *seeds])

    def give_back(self, turn: Turn) -> None:
        self._throttle.release(turn)
        super().give_back(turn)

    def conclude(self, capture: Capture) -> None:
        turn: Turn = capture.turn
        self._unlanded[id(capture)] = turn.visit
        super().conclude(capture)
        self._throttle.release(turn)
        if not self.dispatcher.host(host := host_of(capture.url)).queue and host in self.queue.held:
            with suppress(RedisUnavailable):
                self._lease([host])

    def land(self, capture: Capture) -> None:
        super().land(capture)
        self._unlanded.pop(id(capture), None)

    def flush(self) -> None:
        """A URL is acknowledged only once it is on disk."""
        super().flush()
        with suppress(RedisUnavailable):
            self._share_seeds(self.seeds.arrivals)
            self.queue.send()
            self.queue.acknowledge_all_but(self._fingerprints_of([*self._visits(), *self._unlanded.values()]))

    def tick(self) -> None:
        """Called several times a second."""
        try:
            if not self.redis.is_joined:
                self._away_since = self._away_since or time.monotonic()
                if self.dispatcher.is_busy or self._unlanded:
                    return
                self._join(is_returning=True)
            self._away_since = None
            self._lease(self._hosts_done_with())
            if not self._is_busy():
                self.flush()  # or the others would count its leases as work left undone
            self._look()
        except RedisUnavailable as error:
            if self._away_since and time.monotonic() > self._away_since + self._away_patience:
                raise Failed(f"Redis at {shown(self.job.redis or '')} has been away too long: {error}") from None

    def has_work(self) -> bool:
        return self.ending == "interrupted" and not self._is_over() and not self.job.is_called_off

    def _is_over(self) -> bool:
        """Not until every worker has run out, and no host is soon due. If so, notes how it ended."""
        if not self.redis.is_joined or self._is_busy() or self._is_work_left_to_all():
            return False
        with suppress(RedisUnavailable):
            self.flush()
            self._look()
            self._look_for_walls()
            if self._may_have_more():
                self._look(is_busy=True)
                self.derive_again()
                self.queue.send()
                self._look()
            elif not self._is_work_left_to_all():
                self._note_ending()
                return True
        return False

    def left(self) -> int:
        return int(
            self.view.get("queued", 0) + self.view.get("leased", 0) + self.view.get("failing", 0) + self.given_up
        )

    def has_worked_with_other_folders(self) -> bool:
        own_runs = {part.name.rpartition("-")[0] for part in self.job.census.parts("runs")}
        return any(name.rpartition(" ")[2] not in own_runs for name in self._workers_met)

    def untried(self) -> int:
        return int(self.view.get("queued", 0)) + super().untried()

    def progress(self) -> dict[str, Any]:
        workers = {name: state["pages"] for name, state in self.view.get("workers", {}).items()}
        shared = {"pages": self.view.get("pages", 0), "largest_hosts": self.view.get("largest_hosts") or []}
        return super().progress() | shared | {"workers": workers}

    def close(self) -> None:
        try:
            self.flush()
            with suppress(RedisUnavailable):
                # Those that failed here are the next run's business, or each worker in turn would try them.
                untried = [visit for visit in self._visits() if not visit.tries]
                self.queue.acknowledge_all_but(self._fingerprints_of(untried))
                failing = self.given_up + sum(visit.tries > 0 for visit in self.dispatcher.visits())
                self.redis.call("leave", failing=failing, kept_for=_KEPT_AFTER_THE_LAST)
        finally:
            self.redis.close()
        super().close()

    def _join(self, *, is_returning: bool) -> None:
        """Whatever Redis holds, everything that raw/ knows is offered to it again."""
        job, options = self.job, self.job.options
        rules = {flag_name(name): value for name, value in options.marked(Mark.AGREED).items()}
        rules["passwords for"] = sorted(job.credentials)  # any worker may be given any host
        answer = self.redis.join(
            is_returning=is_returning or job.is_child_worker,
            rules=json.dumps(rules),
            max_pages=options.max_pages or 0,
            longest_claim=options.delay + LONGEST_CLAIM_SECONDS,
            pages=self.budget.pages,
            longest_turn=self._throttle.longest_turn(),
        )
        if "refusal" in answer:
            theirs = json.loads(answer["refusal"]) | {"--max-pages": answer["max_pages"]}
            shown_rules = ", ".join(
                f"{name} {value}" for name, value in theirs.items() if value not in ([], 0) or name == "--delay"
            )
            raise Refused(
                f"The workers of the crawl {options.name} run with {shown_rules}. Give the same, or another --name."
            )
        self.queue.clear()
        self.dispatcher.drop_content_visits()
        self.frontier.forget_everything()
        self.frontier.traps.drop_held()
        self._shared_seeds, self._seeds_read, self._cuts_read = set(), 0, 0
        self.run.flush()
        with history_of(job.census, job.round) as history:
            self._share_seeds([*history.seeds(), *job.new_seeds])  # before any of their URLs can be leased
            for text in {dump_cut(Cut(**row)) for row in history.rows("traps")}:
                self._shared_cuts.add(text)
                self.redis.call("add_cut", cut=text)
        if is_returning:
            self.derive_again()
        else:
            super().open()
        now = time.monotonic()
        rests = {name: host.pace.due - now for name, host in self.dispatcher.hosts.items() if host.pace.due > now}
        self.redis.call("recall", settled=[], rests=rests, sites=self.budget.site_pages(), hosts=self.budget.host_pages)
        self.queue.send()
        self._look()

    def _lease(self, done_with: list[str]) -> None:
        # A host stays with the worker that samples its suspects, so that the evidence is in one place.
        kept = [] if self.budget.is_spent else list(filter(self.frontier.traps.is_sampling, done_with))
        visits = self.queue.pop([host for host in done_with if host not in kept], kept, _LEASED_AHEAD)
        for visit in visits:
            self.dispatcher.add(visit, Priority.REVISIT)  # the priority that keeps the order given
        if any(visit.seed for visit in visits):
            self._look()  # its scope and its leave from the guard must be known first
        self.dispatcher.wake()

    def _look(self, *, is_busy: bool = False) -> None:
        self._share_seeds(self.seeds.arrivals)
        known = {"known_seeds": self._seeds_read, "known_cuts": self._cuts_read}
        self.view = self.redis.call("look", is_busy=is_busy or self._is_busy(), largest=LARGEST_HOSTS, **known)
        self._cuts_read += len(self.view["cuts"])
        for text in set(self.view["cuts"]) - self._shared_cuts:
            self._shared_cuts.add(text)
            self.frontier.cut(load_cut(text))
        self._workers_met.update(self.view["workers"])
        self.has_settled |= self.view["pages"] > 0
        if self.view["is_spent"]:
            self.budget.spend()
        self._seeds_read += len(self.view["seeds"])
        if new := [load_seed(text) for text in self.view["seeds"] if text not in self._shared_seeds]:
            self._shared_seeds.update(self.view["seeds"])
            self.job.trust(new)
            self.seeds.adopt(new)

    def _share_seeds(self, seeds: list[Seed]) -> None:
        if new := [text for text in map(dump_seed, seeds) if text not in self._shared_seeds]:
            self.redis.call("add_seeds", seeds=new)
            self._shared_seeds.update(new)
        self.seeds.arrivals.clear()

    def _visits(self) -> list[Visit]:
        return [*self.dispatcher.visits(), *self.frontier.traps.held()]

    def _is_busy(self) -> bool:
        self._sample_on_idle_hosts()
        is_soon_due = self.dispatcher.next_due() <= time.monotonic() + self.patience
        # Others cannot see what is queued for a host until it has been given back.
        return self.dispatcher.is_busy or is_soon_due or bool(self._unlanded or self._hosts_done_with())

    def _hosts_done_with(self) -> list[str]:
        hosts, is_spent = map(self.dispatcher.host, self.queue.held), self.budget.is_spent
        return [host.name for host in hosts if not (host.next_is_robots_or_resource if is_spent else host.queue)]

    def _is_work_left_to_all(self) -> bool:
        others = [state for name, state in self.view["workers"].items() if name != self.redis.worker]
        is_due = self.view.get("next_due_in", float("inf")) <= self.patience
        return is_due or any(state["is_busy"] for state in others)

    @staticmethod
    def _fingerprints_of(visits: list[Visit]) -> set[str]:
        """A chain of redirects keeps its earlier URLs leased, since it cannot go on without its cookies."""
        chains = ((url, each.kind) for each in visits if each.chain and each.chain.cookies for url in each.chain.urls)
        return {fingerprint_of(visit.url, visit.kind) for visit in visits} | {
            fingerprint_of(*earlier) for earlier in chains
        }
