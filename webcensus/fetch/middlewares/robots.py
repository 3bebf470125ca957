"""No request leaves unless its origin's robots.txt allows it. No setting turns this off."""

import time

from scrapy import Request

from webcensus.fetch.requests import NotSent, Postponed, turn_of
from webcensus.fetch.robots_cache import Unasked, Unavailable
from webcensus.fetch.session import Session
from webcensus.store.rows import Kind
from webcensus.web.outcomes import NO_CONNECTION, Outcome
from webcensus.web.urls import host_of


class RobotsRules:
    def __init__(self, session: Session) -> None:
        self._session = session

    def process_request(self, request: Request) -> None:
        turn = turn_of(request)
        if turn.visit.kind is Kind.ROBOTS:
            return
        host = self._session.dispatcher.host(host_of(request.url))
        rules = self._session.robots.rules_for(request.url)
        if isinstance(rules, Unavailable):
            turn.retry_at = rules.expires_at
            is_the_cause = rules.outcome in NO_CONNECTION and host_of(rules.url) == host.name
            raise NotSent(turn, rules.outcome if is_the_cause else Outcome.ROBOTS_UNAVAILABLE, rules.detail)
        if isinstance(rules, Unasked):
            self._session.robots.ask(rules.url, host)
        elif not rules.allows(request.url):
            raise NotSent(turn, Outcome.ROBOTS_DISALLOWED)
        else:
            host.pace.delay = max(host.pace.delay, rules.crawl_delay)  # it may come from another host's file
            if host.pace.due <= time.monotonic():
                return
        self._session.postpone(turn)
        raise Postponed
