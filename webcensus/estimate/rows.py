"""The rows that `estimate`, `sample-ips` and `walk` land, beside their probes."""

from collections.abc import Mapping
from typing import NamedTuple

from webcensus.store.runs import Run
from webcensus.web.traps import cap_on
from webcensus.web.url_keys import stateless_key

WITHIN = 0  # the number of the list that names the population
LIGHT_ROW_BYTES = 200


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


def land_list(run: Run, number: int, sizes: Mapping[str, int | None]) -> None:
    for url, size in sizes.items():
        run.note("listed", ListedUrl(run.id, number, url, stateless_key(url), bool(cap_on(url)), size), LIGHT_ROW_BYTES)
