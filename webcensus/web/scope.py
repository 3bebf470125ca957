"""Which URLs a census is about. The crawl and the warehouse both ask here."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from webcensus.web.sites import is_under, site_of
from webcensus.web.urls import host_of, is_fetchable, path_of


class Scope:
    def __init__(self, kind: str, within: Sequence[str] = (), seeds: Iterable[str] = ()) -> None:
        self._kind = kind
        self._within = within
        self._sites: set[str] = set()
        self._prefixes: defaultdict[str, set[str]] = defaultdict(set)
        for url in seeds:
            self.add_seed(url)

    def add_seed(self, url: str) -> None:
        host = host_of(url)
        self._sites.add(site_of(host))
        self._prefixes[host].add(folder_of(url) if self._kind == "prefix" else "/")

    def is_seed_site(self, host: str) -> bool:
        return site_of(host) in self._sites

    def prefixes_on(self, host: str) -> tuple[str, ...]:
        """The folders of `host` that are in scope, each ending in a slash."""
        if self._within and not any(is_under(host, suffix) for suffix in self._within):
            return ()
        if self._kind == "web" or (self._kind == "site" and self.is_seed_site(host)):
            return ("/",)
        return tuple(self._prefixes.get(host, ()))

    def __contains__(self, url: str) -> bool:
        return bool(self.among([url]))

    def among(self, urls: Sequence[str]) -> Sequence[str]:
        """Those in scope, of URLs with one origin."""
        prefixes = self.prefixes_on(host_of(urls[0])) if is_fetchable(urls[0]) else ()
        if "/" in prefixes:
            return urls
        return [url for url in urls if prefixes and (path_of(url).partition("?")[0] + "/").startswith(prefixes)]


def folder_of(url: str) -> str:
    """`/docs/`, for each of `/docs`, `/docs/` and `/docs/index.html`."""
    folder, _, last = path_of(url).partition("?")[0].rpartition("/")
    is_file = last.rpartition(".")[2][:1].isalpha() and "." in last
    return f"{folder}/" if is_file or not last else f"{folder}/{last}/"
