"""Page budgets, for the run and for each site. A request in flight counts as a page until it is not one.

Hosts share each budget max-min fairly: a host gets a page only if enough is left for every waiting host with fewer
pages to catch up. The host with the fewest is never held back, so nothing is left unused. `frontier.lua` applies the
same rule across workers.
"""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from webcensus.web.sites import is_under, site_of

# Twice what they need to catch up, since the hosts that are behind may yet lead to new ones.
RESERVE = 2
# Nothing is kept for a host that rests longer than this beyond the delay, or after so many requests without a page.
LONGEST_CLAIM_SECONDS = 30
_MOST_MISSES = 50


@dataclass(slots=True, eq=False)
class _Allowance:
    limit: float
    pages: int = 0
    in_flight: int = 0
    waiting: int = 0
    levels: dict[int, int] = field(default_factory=dict)  # how many of the waiting hosts have so many pages

    def count_waiting(self, pages: int, change: int) -> None:
        self.waiting += change
        if hosts := self.levels.pop(pages, 0) + change:
            self.levels[pages] = hosts

    def is_fair_to_give(self, pages: int) -> bool:
        """Whether a host that has so many may have another."""
        left = self.limit - self.pages
        if RESERVE * self.waiting * pages < left:
            return True
        return RESERVE * sum((pages - level) * hosts for level, hosts in self.levels.items() if level < pages) < left


@dataclass(slots=True, eq=False)
class _Share:
    site: _Allowance
    in_flight: int = 0
    misses: int = 0
    level: int | None = None  # its pages, while it is counted as waiting


class Budget:
    def __init__(
        self,
        max_pages: int | None,
        max_pages_per_site: int,
        site_rule: Callable[[str], str] = site_of,
        *,
        is_alone: bool = True,
    ) -> None:
        """A worker is not alone: it sees only its own pages, and leaves fairness to Redis."""
        self.per_site, self.site_of = max_pages_per_site, site_rule
        self.host_pages: Counter[str] = Counter()  # in the whole round, so that fairness outlasts a run
        self.is_closed = False
        self._is_alone = is_alone
        self._run = _Allowance(math.inf if max_pages is None else max_pages)
        self._sites: dict[str, _Allowance] = {}
        self._shares: dict[str, _Share] = {}
        self._in_flight: set[str] = set()
        # A host that has had no page yet is served before any other is dug into. It `claims` a page from
        # its first request until it gets one, which may be a robots.txt and some redirects later.
        self._unserved: set[str] = set()
        self._claims: set[str] = set()

    @property
    def pages(self) -> int:
        return self._run.pages

    @property
    def is_spent(self) -> bool:
        return self._run.pages >= self._run.limit

    def spend(self) -> None:
        """Allow no more pages."""
        self._run.limit = 0

    def close(self) -> None:
        """Allow nothing more."""
        self.spend()
        self.is_closed = True

    def close_site(self, host: str) -> None:
        self._share(host).site.limit = 0

    def site_pages(self) -> dict[str, int]:
        return {name: site.pages for name, site in self._sites.items() if site.pages}

    def is_site_spent(self, host: str) -> bool:
        site = self._shares[host].site if host in self._shares else self._sites.get(self.site_of(host))
        return site is not None and site.pages >= site.limit

    def count_pages(self, host: str, pages: int) -> None:
        """Towards its site and its share. Those of earlier runs take nothing from this run's budget."""
        share = self._share(host)
        self.host_pages[host] += pages
        share.site.pages += pages
        self.set_waiting(host, is_waiting=share.level is not None)
        self.stop_awaiting(host)

    def regroup(self, host: str) -> None:
        """The host and its subdomains may now belong to another site, and take their pages along."""
        for name in [name for name in self._shares if is_under(name, host.removeprefix("www."))]:
            share, site = self._shares[name], self._site(name)
            for allowance, sign in ((share.site, -1), (site, 1)):
                allowance.pages += sign * self.host_pages[name]
                allowance.in_flight += sign * share.in_flight
                if share.level is not None:
                    allowance.count_waiting(share.level, sign)
            share.site = site

    def is_worth_waiting_for(self, host: str) -> bool:
        return self._share(host).misses < _MOST_MISSES

    def set_waiting(self, host: str, *, is_waiting: bool) -> None:
        """Whether it has URLs, and will soon be due."""
        share = self._share(host)
        level = self.host_pages[host] if is_waiting and self._is_alone and share.misses < _MOST_MISSES else None
        if level != share.level:
            for allowance in (self._run, share.site):
                if share.level is not None:
                    allowance.count_waiting(share.level, -1)
                if level is not None:
                    allowance.count_waiting(level, 1)
            share.level = level

    def await_first_page(self, host: str) -> None:
        if host not in self.host_pages:
            self._unserved.add(host)

    def stop_awaiting(self, host: str) -> None:
        self._unserved.discard(host)
        self._claims.discard(host)

    def has_room_for(self, host: str) -> bool:
        site, pages = self._share(host).site, self.host_pages[host]
        if site.pages + site.in_flight >= site.limit or not site.is_fair_to_give(pages):
            return False
        if self._run.limit == math.inf or host in self._claims:
            return True
        left = self._run.limit - self._run.pages - len(self._in_flight)
        if host not in self._unserved:
            return len(self._unserved) < left and self._run.is_fair_to_give(pages)
        if len(self._claims) < left:
            self._claims.add(host)
        return host in self._claims

    def begin(self, host: str) -> None:
        share = self._share(host)
        share.in_flight += 1
        share.site.in_flight += 1
        if host not in self._claims:
            self._in_flight.add(host)

    def hold(self, host: str) -> None:
        """Its request stays in flight while others to the host begin and end, which would take its claim away."""
        self._in_flight.add(host)
        self.stop_awaiting(host)

    def end(self, host: str, *, is_page: bool, was_sent: bool) -> None:
        share = self._shares[host]
        self._in_flight.discard(host)
        share.in_flight -= 1
        share.site.in_flight -= 1
        share.misses = 0 if is_page else share.misses + was_sent
        if is_page:
            self._run.pages += 1
            self.count_pages(host, 1)

    def _share(self, host: str) -> _Share:
        return self._shares.get(host) or self._shares.setdefault(host, _Share(self._site(host)))

    def _site(self, host: str) -> _Allowance:
        return self._sites.setdefault(self.site_of(host), _Allowance(self.per_site))
