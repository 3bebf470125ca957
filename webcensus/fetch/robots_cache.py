"""What each robots.txt said, and which hosts wait to hear."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass

from webcensus.fetch.dispatcher import Dispatcher
from webcensus.fetch.hosts import Host, Priority
from webcensus.fetch.visits import Visit
from webcensus.store.rows import Capture, Kind
from webcensus.web import limits
from webcensus.web.outcomes import Outcome, is_settling
from webcensus.web.robots import Rules, robots_url_of, rules_from
from webcensus.web.urls import host_of, is_fetchable, origin_of

KEPT_SECONDS = 24 * 3600
_HOPS = 10  # RFC 9309 2.3.1.2 asks for at least five
_READ = {Outcome.OK, Outcome.BODY_CAP, Outcome.UNPACKED_CAP, Outcome.LINK_CAP}
_NO_RULES = Rules()


@dataclass(frozen=True, slots=True)
class Unasked:
    url: str


@dataclass(slots=True)
class Unavailable:
    url: str
    outcome: Outcome
    detail: str
    failures: int
    expires_at: float
    is_heard: bool = False  # it lasts until some URL has been told, however long its host rests


@dataclass(frozen=True, slots=True)
class _Answer:
    rules: Rules
    redirect_to: str | None
    expires_at: float


class RobotsCache:
    def __init__(self, dispatcher: Dispatcher, retry_waits: Sequence[float]) -> None:
        self._dispatcher, self._retry_waits = dispatcher, retry_waits
        # By URL, hop by hop, so that origins which redirect to one file share one request for it.
        self._entries: dict[str, _Answer | Unavailable] = {}
        self._waiting: dict[str, list[Host]] = {}

    def rules_for(self, url: str) -> Rules | Unavailable | Unasked:
        asked, now = robots_url_of(origin_of(url)), time.monotonic()
        for _ in range(_HOPS + 1):
            entry = self._entries.get(asked)
            if isinstance(entry, Unavailable) and (now < entry.expires_at or not entry.is_heard):
                entry.is_heard = True
                return entry
            if not isinstance(entry, _Answer) or entry.expires_at <= now:
                return Unasked(asked)
            if entry.redirect_to is None:
                return entry.rules
            asked = entry.redirect_to
        return _NO_RULES  # the RFC lets an endless redirect count as no file

    def known_rules_for(self, url: str) -> Rules | None:
        rules = self.rules_for(url)
        return rules if isinstance(rules, Rules) else None

    def failure_ends_at(self, url: str) -> float:
        """When the robots.txt of `url`, if it has failed, will be asked for again."""
        rules = self.rules_for(url)
        return rules.expires_at if isinstance(rules, Unavailable) else -math.inf

    def ask(self, robots_url: str, host: Host) -> None:
        """Hold `host` until the file has been asked for."""
        host.awaited_robots = robots_url
        if robots_url not in self._waiting:
            self._dispatcher.add(Visit(robots_url, Kind.ROBOTS), Priority.ROBOTS)
        self._waiting.setdefault(robots_url, []).append(host)

    def learn(self, capture: Capture, age: float = 0.0) -> None:
        """Take in an answer, by RFC 9309 2.3.1, and let its waiting hosts go."""
        is_success = 200 <= (capture.status or 0) < 300
        capture.is_settled = is_settling(capture.outcome, capture.status) and (
            capture.outcome in _READ or not is_success
        )
        if capture.is_settled:
            rules = rules_from(capture.body or b"", capture.url) if is_success else _NO_RULES
            self._entries[capture.url] = _Answer(rules, _onward(capture), time.monotonic() + KEPT_SECONDS - age)
            pace = self._dispatcher.host(host_of(capture.url)).pace
            pace.delay = max(pace.delay, rules.crawl_delay)
        else:
            self._entries[capture.url] = self._failure(capture)
        for host in self._waiting.pop(capture.url, ()):
            host.awaited_robots = None
            self._dispatcher.engage(host)

    def _failure(self, capture: Capture) -> Unavailable:
        earlier = self._entries.get(capture.url)
        failures = earlier.failures + 1 if isinstance(earlier, Unavailable) else 1
        wait = self._retry_waits[min(failures, len(self._retry_waits)) - 1]
        cause = capture.detail or (f"status {capture.status}" if capture.status else capture.outcome)
        return Unavailable(capture.url, capture.outcome, f"robots.txt: {cause}", failures, time.monotonic() + wait)


def _onward(capture: Capture) -> str | None:
    target = capture.redirect_to if capture.outcome is Outcome.REDIRECT else None
    return target if target and is_fetchable(target) and len(target) <= limits.URL_LENGTH else None
