"""No request leaves unless its origin's robots.txt allows it. No setting turns this off."""

import time

from webcensus.fetch.requests import NotSent, Postponed
from webcensus.fetch.robots_cache import Unasked, Unavailable
from webcensus.fetch.session import Session
from webcensus.fetch.visits import Turn
from webcensus.store.rows import Kind
from webcensus.web.outcomes import NO_CONNECTION, Outcome
from webcensus.web.robots import is_robots_url
from webcensus.web.urls import host_of


def obey_robots(turn: Turn, session: Session) -> None:
    if turn.visit.kind is Kind.ROBOTS or (turn.visit.kind is Kind.HTTPS_CHECK and is_robots_url(turn.visit.url)):
        return
    host = session.dispatcher.host(host_of(turn.visit.url))
    rules = session.robots.rules_for(turn.visit.url)
    if isinstance(rules, Unavailable):
        turn.retry_at = rules.expires_at
        is_the_cause = rules.outcome is Outcome.WALL or (
            rules.outcome in NO_CONNECTION and host_of(rules.url) == host.name
        )
        raise NotSent(turn, rules.outcome if is_the_cause else Outcome.ROBOTS_UNAVAILABLE, rules.detail)
    if isinstance(rules, Unasked):
        session.robots.ask(rules.url, host)
    elif not rules.allows(turn.visit.url):
        raise NotSent(turn, Outcome.ROBOTS_DISALLOWED)
    else:
        host.pace.delay = max(host.pace.delay, rules.crawl_delay)  # it may come from another host's file
        if host.pace.due <= time.monotonic():
            return
    session.postpone(turn)
    raise Postponed
