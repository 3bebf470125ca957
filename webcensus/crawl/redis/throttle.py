"""One clock for each host and address, and one count for each budget, across workers.

A worker's own dispatcher applies the rules of politeness first. The gate adds what the other workers have done.
"""

import json
import time
from base64 import b64decode, b64encode
from contextlib import suppress
from typing import Any

from webcensus.crawl.redis.connection import RedisConnection, RedisUnavailable
from webcensus.crawl.redis.queue import LeasingQueue
from webcensus.fetch.budget import RESERVE
from webcensus.fetch.hosts import Priority
from webcensus.fetch.pace import ADDRESS_A_DELAY, ADDRESS_AT_ONCE
from webcensus.fetch.robots_cache import KEPT_SECONDS
from webcensus.fetch.session import Session
from webcensus.fetch.visits import Turn
from webcensus.store.rows import GUESSES, Capture, Kind
from webcensus.web.outcomes import Outcome
from webcensus.web.urls import host_of

_SHORTEST_POLL = 0.05


class SharedThrottle:
    def __init__(self, session: Session, redis: RedisConnection, queue: LeasingQueue) -> None:
        self._session, self._redis, self._queue = session, redis, queue
        self._options = session.job.options
        self._open: dict[int, str] = {}
        self._turns = 0

    def longest_turn(self, host: str | None = None) -> float:
        """From leave to send until the host is due again, should the worker never be heard from."""
        delay = self._session.dispatcher.host(host).pace.delay if host else self._options.delay
        return self._options.timeout + delay + 1

    def admit(self, turn: Turn) -> bool:
        """If not, the turn has been given back."""
        if turn.lookup.failure:  # nothing will be sent
            return True
        session, host, is_robots = self._session, host_of(turn.visit.url), turn.visit.kind is Kind.ROBOTS
        self._turns += 1
        name, answer = f"{self._redis.worker} {self._turns}", {}
        with suppress(RedisUnavailable):
            answer = self._redis.call(
                "begin",
                **self._about(turn, name),
                robots_url=turn.visit.url if is_robots else None,
                is_guess=turn.visit.kind in GUESSES,
                is_resource=turn.visit.kind is Kind.RESOURCE,
                per_site=session.budget.per_site,
                reserve=RESERVE,
                longest_turn=self.longest_turn(host),
                at_once=ADDRESS_AT_ONCE,
                a_delay=ADDRESS_A_DELAY,
            )
        if "may_go" in answer:
            self._open[id(turn)] = name
            return True
        if "robots" in answer:
            session.robots.learn(*_unpacked(json.loads(answer["robots"]), answer["now"]))
            session.dispatcher.finish(turn, is_served=False)
            return False
        if "is_spent" in answer:
            session.budget.spend()
        elif "is_site_spent" in answer:
            session.budget.close_site(host)
        else:
            wait = answer.get("wait") or max(min(self._options.delay, 4) / 4, _SHORTEST_POLL)
            session.dispatcher.host(host).pace.rest(time.monotonic() + wait)
        session.dispatcher.add(turn.visit, Priority.ROBOTS if is_robots else Priority.URGENT)
        session.dispatcher.finish(turn, is_served=False)
        return False

    def release(self, turn: Turn) -> None:
        """After the host's pace is up to date. The links of its page go along."""
        if turn.lookup.failure:
            return
        capture, pace = turn.capture, self._session.dispatcher.host(host_of(turn.visit.url)).pace
        with suppress(RedisUnavailable):
            self._redis.call(
                "finish",
                **self._about(turn, self._open.pop(id(turn))),
                rest=None if turn.ended_at is None else max(pace.due - time.monotonic(), 0),
                delay=self._options.delay,
                is_page=capture.counts_as_page,
                robots=_packed(capture) if capture.kind is Kind.ROBOTS and capture.is_settled else None,
                entries=self._queue.take_waiting(),
            )

    def _about(self, turn: Turn, name: str) -> dict[str, object]:
        host = host_of(turn.visit.url)
        budget = self._session.budget
        return {
            "host": host,
            "site": budget.site_of(host),
            "address": turn.address,
            "turn": name,
            "is_worth_waiting_for": budget.is_worth_waiting_for(host),
        }


def _packed(capture: Capture) -> dict[str, object]:
    """So that one request for robots.txt serves all workers."""
    fields = {name: getattr(capture, name) for name in ("url", "outcome", "status", "redirect_to")}
    return fields | {"body": b64encode(capture.body or b"").decode(), "kept_for": KEPT_SECONDS}


def _unpacked(fields: dict[str, Any], now: float) -> tuple[Capture, float]:
    capture = Capture(fields["url"], Outcome(fields["outcome"]), Kind.ROBOTS, status=fields["status"])
    capture.redirect_to, capture.body = fields["redirect_to"], b64decode(fields["body"])
    return capture, now - (fields["expires_at"] - KEPT_SECONDS)
