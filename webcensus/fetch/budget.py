"""Page budgets, for the run and for each site. A request in flight counts as a page until it is not one."""

from collections import Counter

from webcensus.web.sites import site_of


class Budget:
    def __init__(self, max_pages: int | None, max_pages_per_site: int) -> None:
        self.pages = 0
        self.per_site = max_pages_per_site
        self.site_pages: Counter[str] = Counter()
        self._max_pages = max_pages
        self._in_flight: set[str] = set()
        self._site_in_flight: Counter[str] = Counter()
        # A host that has had no page yet is served before any other is dug into. It `claims` a page from
        # its first request until it gets one, which may be a robots.txt and some redirects later.
        self._unserved: set[str] = set()
        self._claims: set[str] = set()

    @property
    def is_spent(self) -> bool:
        return self._max_pages is not None and self.pages >= self._max_pages

    def close(self) -> None:
        """Allow nothing more."""
        self._max_pages = 0

    def is_site_spent(self, host: str) -> bool:
        return self.site_pages[site_of(host)] >= self.per_site

    def await_first_page(self, host: str) -> None:
        self._unserved.add(host)

    def stop_awaiting(self, host: str) -> None:
        self._unserved.discard(host)
        self._claims.discard(host)

    def has_room_for(self, host: str) -> bool:
        site = site_of(host)
        if self.site_pages[site] + self._site_in_flight[site] >= self.per_site:
            return False
        if self._max_pages is None or host in self._claims:
            return True
        left = self._max_pages - self.pages - len(self._in_flight)
        if host not in self._unserved:
            return len(self._unserved) < left
        if len(self._claims) < left:
            self._claims.add(host)
        return host in self._claims

    def begin(self, host: str) -> None:
        self._site_in_flight[site_of(host)] += 1
        if host not in self._claims:
            self._in_flight.add(host)

    def end(self, host: str, *, is_page: bool) -> None:
        site = site_of(host)
        self._in_flight.discard(host)
        self._site_in_flight[site] -= 1
        self.pages += is_page
        self.site_pages[site] += is_page
