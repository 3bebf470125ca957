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
from webcensus.web.media import HTML_TYPES, media_type_of
from webcensus.web.outcomes import Outcome, is_settling
from webcensus.web.robots import Rules, has_records, robots_url_of, rules_from
from webcensus.web.sites import site_of
from webcensus.web.urls import host_of, is_fetchable, origin_of
from webcensus.web.walls import LOGIN, TEMPORARY_REDIRECTS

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
    is_temporary: bool = False  # the redirect
    is_evasive: bool = False  # neither a file nor word that there is none, but a web page or a refusal
    is_login: bool = False


class RobotsCache:
    def __init__(self, dispatcher: Dispatcher, retry_waits: Sequence[float]) -> None:
        self._dispatcher, self._retry_waits = dispatcher, retry_waits
        # By URL, hop by hop, so that origins which redirect to one file share one request for it.
        self._entries: dict[str, _Answer | Unavailable] = {}
        self._waiting: dict[str, list[Host]] = {}
        self._earlier: dict[str, Rules | str] = {}  # from earlier runs: a file's rules, or where it had moved to
        self._doubted: dict[str, str] = {}  # by host, a robots.txt that was sent off to a page of another site
        self._asked_twice: set[str] = set()

    def rules_for(self, url: str) -> Rules | Unavailable | Unasked:
        asked = first = robots_url_of(origin_of(url))
        now, is_detour = time.monotonic(), False
        for _ in range(_HOPS + 1):
            entry = self._entries.get(asked)
            if isinstance(entry, Unavailable) and (now < entry.expires_at or not entry.is_heard):
                entry.is_heard = True
                # The way there may have been a wall's, so the next try starts afresh.
                if is_detour or entry.outcome is Outcome.WALL:
                    self._entries[first] = entry
                return entry
            if not isinstance(entry, _Answer) or entry.expires_at <= now:
                return Unasked(asked)
            if entry.redirect_to is None:
                return self._in_place_of(first, asked, entry, is_detour) if entry.is_evasive else entry.rules
            asked, is_detour = entry.redirect_to, is_detour or entry.is_temporary
        return self._earlier_rules(first)  # the RFC lets an endless redirect count as no file

    def _in_place_of(self, first: str, last: str, answer: _Answer, is_detour: bool) -> Rules | Unavailable:
        """What holds when the answer for `first` may be a wall's."""
        if is_detour and site_of(host_of(first)) != site_of(host_of(last)):
            if answer.is_login:
                wall = self._entries[first] = self._failure(Capture(first, Outcome.WALL, detail="sent to a login"))
                wall.is_heard = True
                return wall
            if first not in self._asked_twice:
                self._doubted[host_of(first)] = first
        return self._earlier_rules(first)

    def _earlier_rules(self, url: str) -> Rules:
        for _ in range(_HOPS):
            if isinstance(known := self._earlier.get(url, _NO_RULES), Rules):
                return known
            url = known
        return _NO_RULES

    def recall(self, url: str, body: bytes | None, redirect_to: str | None) -> None:
        """The last real answer of an earlier run. It holds for as long as this run's answers are evasive."""
        if redirect_to or (rules := rules_from(body or b"", url)).lines or rules.crawl_delay:
            self._earlier[url] = redirect_to or rules

    def note_page(self, url: str) -> None:
        """A host that gives pages again may have been behind a portal when its robots.txt was asked for."""
        if self._doubted and (robots_url := self._doubted.pop(host_of(url), None)):
            self._asked_twice.add(robots_url)
            self._entries.pop(robots_url, None)

    def forget_doubts(self) -> None:
        for url, entry in list(self._entries.items()):
            if isinstance(entry, Unavailable) and entry.outcome is Outcome.WALL:
                del self._entries[url]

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
            self._entries[capture.url] = _Answer(
                rules,
                _onward(capture),
                time.monotonic() + KEPT_SECONDS - age,
                is_temporary=capture.status in TEMPORARY_REDIRECTS,
                is_evasive=_is_a_page(capture) if is_success else capture.status not in (404, 410),
                is_login=capture.stand_in == LOGIN,
            )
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


def _is_a_page(capture: Capture) -> bool:
    body = capture.body or b""
    return media_type_of(capture.media_type, body) in HTML_TYPES and not has_records(body)


def _onward(capture: Capture) -> str | None:
    target = capture.redirect_to if capture.outcome is Outcome.REDIRECT else None
    return target if target and is_fetchable(target) and len(target) <= limits.URL_LENGTH else None
