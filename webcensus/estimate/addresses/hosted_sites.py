"""The sites in a frame of addresses: those that the census has resolved, and those read at sampled servers."""

from collections import defaultdict
from collections.abc import Iterator

from webcensus.estimate.addresses.job import SampleJob
from webcensus.estimate.addresses.probes import Server
from webcensus.estimate.addresses.site_reader import SiteReader
from webcensus.estimate.rows import HostedSite
from webcensus.fetch.probes import ProbeSession, for_each
from webcensus.store.history import history_of
from webcensus.web.sites import site_of
from webcensus.web.urls import host_of

_RESOLVED = """
    select
        regexp_extract(url, '^[^/]*//[^/?]*') as origin,
        arg_max(address, fetched_at) as address,
        count(distinct key) as pages
    from live
    where is_page and address is not null
    group by origin
    order by origin
"""


class HostedSites:
    def __init__(self, session: ProbeSession, job: SampleJob) -> None:
        self._session, self._job = session, job
        # Pages by origin, by site, by address.
        self._resolved: defaultdict[str, dict[str, dict[str, int]]] = defaultdict(dict)

    def land_the_resolved(self) -> None:
        with history_of(self._job.census) as history:
            rows = history.table(_RESOLVED).to_pylist()
        for row in rows:
            if row["address"] in self._job.frame:
                site = site_of(host_of(row["origin"]))
                self._resolved[row["address"]].setdefault(site, {})[row["origin"]] = row["pages"]
        for address, sites in self._resolved.items():
            for origins in sites.values():
                for origin, pages in origins.items():
                    self._land(address, host_of(origin), pages, is_sampled=False, is_capped=self._is_giant(origins))

    async def read_each(self, servers: list[Server]) -> None:
        readers = [reader for server in servers for reader in self._readers(server)]
        self._session.planned += len(readers)
        await for_each(readers, self._read)

    def _readers(self, server: Server) -> Iterator[SiteReader]:
        """The sites known to be there or, failing those, whichever the address itself shows."""
        sites = [origins for address in server.addresses for origins in self._resolved.get(address, {}).values()]
        for origins in sites:
            if not self._is_giant(origins):
                yield SiteReader(self._session, server, [f"{origin}/" for origin in origins])
        if not sites and server.home_url:
            yield SiteReader(self._session, server, [server.home_url])

    def _is_giant(self, origins: dict[str, int]) -> bool:
        """Whether the census holds more of the site than a sample would read."""
        return bool(self._job.options.pages_per_site and sum(origins.values()) >= self._job.options.pages_per_site)

    async def _read(self, reader: SiteReader) -> None:
        assert self._job.options.pages_per_site
        pages, is_capped = await reader.count_pages(self._job.options.pages_per_site)
        self._land(reader.server.addresses[0], reader.host, pages, is_sampled=True, is_capped=is_capped)
        self._session.done += 1

    def _land(self, address: str, host: str, pages: int, *, is_sampled: bool, is_capped: bool) -> None:
        run = self._session.run
        run.note("hosted_sites", HostedSite(run.id, address, host, is_sampled, pages, is_capped))
