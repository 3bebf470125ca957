"""The rows that `estimate`, `sample-ips`, `sample-pages` and `walk` land, beside their probes."""

from collections.abc import Mapping
from typing import NamedTuple

from webcensus.store.runs import Run
from webcensus.web.traps import cap_on
from webcensus.web.url_keys import stateless_key

WITHIN = 0  # the number of the list that names the population
LIGHT_ROW_BYTES = 200
WEIGHED_KINDS = ("html", "image", "script", "style", "font", "media", "frame", "data")


class ListedUrl(NamedTuple):
    run_id: str
    list_number: int
    url: str
    url_key: str | None
    is_endless: bool
    bytes: int | None


class Draw(NamedTuple):
    """One try of one port of a drawn address."""

    run_id: str
    position: int  # in the draw, from 1
    address: str
    port: int
    is_second_try: bool
    capture_id: str
    name: str | None
    peers: tuple[str, ...]


class HostedSite(NamedTuple):
    """A site that was read at a sampled server, or a host in the frame that the census had resolved."""

    run_id: str
    address: str
    host: str
    is_sampled: bool
    pages: int
    is_capped: bool


class WalkStep(NamedTuple):
    run_id: str
    walk: int
    step: int
    url: str
    degree: int
    stay: int
    is_indexed: bool
    url_key: str | None
    capture_id: str


class Loaded(NamedTuple):
    """A request that a page made in the browser."""

    url: str
    kind: str
    outcome: str
    status: int | None
    bytes: int | None


class SampledPage(NamedTuple):
    run_id: str
    position: int
    url: str
    site: str
    site_pages: int  # in the frame
    capture_id: str  # of the page as it was served
    fault: str | None = None  # why it could not be rendered
    scripted_words: int | None = None  # None if it was not measured
    scripted_urls: tuple[str, ...] = ()
    loads: tuple[Loaded, ...] = ()

    @property
    def weight(self) -> int:
        return LIGHT_ROW_BYTES * (1 + len(self.scripted_urls) + len(self.loads))


def land_list(run: Run, number: int, sizes: Mapping[str, int | None]) -> None:
    for url, size in sizes.items():
        run.note("listed", ListedUrl(run.id, number, url, stateless_key(url), bool(cap_on(url)), size), LIGHT_ROW_BYTES)
