"""Count the pages of a site that an address sample found."""

from collections import deque

from webcensus.estimate.addresses.probes import Server
from webcensus.fetch.outlinks import fetch_twice, outlinks_of
from webcensus.fetch.probes import ProbeSession
from webcensus.web.outcomes import is_passing
from webcensus.web.sites import is_address, site_of
from webcensus.web.url_keys import key_of
from webcensus.web.urls import host_of, origin_of, path_of

_FETCHES_A_PAGE = 10  # a site of nothing but redirects or dead links must end too


class SiteReader:
    """Reads one site breadth first, as far as it lies on one server."""

    def __init__(self, session: ProbeSession, server: Server, starts: list[str]) -> None:
        self.server, self.host = server, host_of(starts[0])
        self._session, self._queue = session, deque(starts)
        self._site = site_of(self.host)
        # A site that was reached by its address links to itself by name. Those are the same pages.
        self._aliases = set(server.addresses) if is_address(self.host) else set()
        self._belongs = dict.fromkeys([*self._aliases, *map(host_of, starts)], True)

    async def count_pages(self, most: int) -> tuple[int, bool]:
        """The pages found, and whether there may be more."""
        seen, pages, has_gaps = set(map(self._key, self._queue)), 0, False
        for _ in range(most * _FETCHES_A_PAGE + 100):
            if not self._queue or pages == most:
                break
            capture = await fetch_twice(self._session, self._queue.popleft())
            pages += capture.is_page
            has_gaps |= is_passing(capture.outcome, capture.status) or capture.outcome.endswith(("_cap", "wall"))
            has_gaps |= capture.is_truncated
            for lead in outlinks_of(capture):
                if await self._is_on_the_site(lead) and self._key(lead) not in seen:
                    seen.add(self._key(lead))
                    self._queue.append(lead)
        return pages, has_gaps or bool(self._queue)

    def _key(self, url: str) -> str:
        return path_of(key_of(url)) if host_of(url) in self._aliases else key_of(url)

    async def _is_on_the_site(self, url: str) -> bool:
        host = host_of(url)
        if host not in self._belongs:
            may_belong = site_of(host) == self._site or (self._aliases and not is_address(host))
            found = (await self._session.resolver.look_up(host)).addresses if may_belong else ()
            is_here = not set(found).isdisjoint(self.server.addresses)
            if is_here and self._aliases and await self._shows_the_same_home(url):
                self._aliases.add(host)
                self._site = site_of(host)
            self._belongs[host] = is_here and site_of(host) == self._site
        return self._belongs[host]

    async def _shows_the_same_home(self, url: str) -> bool:
        home = await self._session.fetch(f"{origin_of(url)}/")
        return home.is_page and home.body_hash == self.server.home_hash
