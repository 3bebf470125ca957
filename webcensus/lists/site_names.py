"""Which site a host belongs to: by `sites.csv`, then by the names in the seed lists, then by the site rule.

The crawl and the warehouse both ask here.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from webcensus.lists.site_file import NAME_HEADERS, SiteLine, name_header, read_site_file
from webcensus.store.rows import Seed
from webcensus.web.scope import folder_of
from webcensus.web.sites import site_of
from webcensus.web.urls import host_of, path_of

MOST_NAMES_A_HOST = 20  # more, in a column that is only headed `name`, are taken for the titles of its pages


class _Start(NamedTuple):
    """A seed, or the URL at which it arrived, with what its list says of it."""

    url: str
    header: str | None
    name: str | None
    labels: dict[str, str]


class Sites:
    def __init__(self, sites_file: Path | None = None, rule: Callable[[str], str] = site_of) -> None:
        self._rule = rule
        # All by host, less `www.`.
        self._file_lines: defaultdict[str, list[SiteLine]] = defaultdict(list)
        self._seed_lines: dict[str, list[SiteLine]] = {}
        self._seeds: defaultdict[str, dict[tuple[str, str | None], None]] = defaultdict(dict)
        self._labels: dict[str, dict[str, str]] = {}  # by seed
        for line in read_site_file(sites_file) if sites_file and sites_file.exists() else []:
            self._file_lines[_bare(line.host)].append(line)

    def add_seeds(self, seeds: Iterable[Seed]) -> None:
        """Oldest first, since a list that is given again corrects the old one."""
        for seed in seeds:
            self._seeds[_bare(host_of(seed.url))][seed.url, seed.from_url] = None
            if seed.labels:
                self._labels[seed.url] = seed.labels
        self._seed_lines.clear()

    def site_of(self, host: str) -> str:
        """Lines for single folders aside."""
        whole = [line for line in self.lines_on(host) if line.prefix == "/" and line.site]
        return (whole and max(whole, key=lambda line: line.precedence).site) or self._rule(host)

    def lines_on(self, host: str) -> list[SiteLine]:
        if not (self._file_lines or self._labels):
            return []
        parents = (host.split(".", cut)[-1] for cut in range(host.count(".") + 1))
        lines = (line for parent in parents for line in (*self._file_lines.get(parent, ()), *self._named(parent)))
        return [line for line in lines if line.covers(host)]

    def merged_seed_hosts(self) -> dict[str, list[str]]:
        """The sites into which the rule, and not the user, puts the hosts of several seeds."""
        hosts = defaultdict(list)
        for host, seeds in self._seeds.items():
            if any(from_url is None for _, from_url in seeds) and not any(line.site for line in self.lines_on(host)):
                hosts[self._rule(host)].append(host)
        return {site: merged for site, merged in hosts.items() if len(merged) > 1}

    def hosts_with_titles(self) -> list[str]:
        """Those whose seeds have names that cannot be those of sites."""
        return [host for host in self._seeds if self._labels and _are_titles(self._starts(host)[0])]

    def _named(self, host: str) -> list[SiteLine]:
        if host not in self._seeds:
            return []
        if host not in self._seed_lines:
            self._seed_lines[host] = _lines_from(*self._starts(host))
        return self._seed_lines[host]

    def _starts(self, host: str) -> tuple[list[_Start], list[_Start]]:
        """The seeds on the host, and the named ones that arrived there."""
        given: dict[str, _Start] = {}
        arrived = []
        for url, from_url in self._seeds[host]:
            labels = dict(self._labels.get(from_url or url, {}))
            header = name_header(labels, NAME_HEADERS)
            start = _Start(url, header, labels.pop(header) if header else None, labels)
            page = _bare(url.partition("://")[2]).removesuffix("/")
            if from_url:
                arrived.append(start)
            elif start.name or page not in given:
                given[page] = start
        return list(given.values()), [start for start in arrived if start.name]


def _lines_from(given: list[_Start], arrived: list[_Start]) -> list[SiteLine]:
    """For one host. A seed that only arrived there takes nothing from those that were given."""
    starts = given or arrived
    if _are_titles(starts):
        return []
    is_one_site = len({start.name for start in starts}) == 1
    places = [("/" if is_one_site else folder_of(start.url), start) for start in starts]
    taken = {"/", *(folder_of(start.url) for start in starts)}
    guests = [start for start in arrived if _is_folder(start.url) and folder_of(start.url) not in taken]
    places += [(folder_of(start.url), start) for start in ([] if _are_titles(guests) else guests)]
    lines: dict[str, SiteLine] = {}
    for prefix, start in places:
        if start.name:
            line = lines.setdefault(prefix, SiteLine(host_of(start.url), prefix, start.name, {}, is_from_seeds=True))
            line.labels.update(start.labels)
    return list(lines.values())


def _are_titles(starts: list[_Start]) -> bool:
    named = [start for start in starts if start.name]
    folders = {(folder_of(start.url), start.name) for start in named}
    names = {start.name for start in named if (start.header or "").lower() == "name"}
    return len(names) > MOST_NAMES_A_HOST or len(dict(folders)) < len(folders)


def _is_folder(url: str) -> bool:
    return path_of(url).removesuffix("/") + "/" == folder_of(url)


def _bare(host: str) -> str:
    return host.removeprefix("www.")
