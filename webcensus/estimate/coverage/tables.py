"""From the warehouse's counts to the row of `coverage` for the census's own pages."""

import math
from collections import defaultdict
from collections.abc import Iterable
from itertools import starmap

import pyarrow as pa

from webcensus.estimate.coverage.evidence import (
    Basis,
    Evidence,
    Frontier,
    Overlap,
    best_of,
    from_list,
    from_sitemaps,
    from_unread,
)
from webcensus.store.sql import Row

_COLUMNS = pa.schema(
    dict.fromkeys(("held", "estimate", "low", "high", "sample_size"), pa.float64())
    | dict.fromkeys(("standing", "basis", "source", "caveat"), pa.string())
)
_LISTED = "Each URL of the list that the census has not tried is taken for a page."
_CAVEATS = {
    Basis.RANDOM_SAMPLE: f"Holds if every page had the same chance, and the crawl did not use it. {_LISTED}",
    Basis.LIST: f"Lists share their best-known pages, so far more may be missing. {_LISTED}",
    Basis.WALK: "A walk finds only pages that are linked, and may have kept to some of the sites.",
    Basis.PAGE_SAMPLE: "It counts only what the scripts of known pages link to, and not what lies beyond that.",
    Basis.SITEMAPS: (
        "Sitemaps and links tend to miss the same pages, so more may be missing. It is too high if they avoid each "
        "other, as when an old sitemap has the old pages and links lead to the new."
    ),
    Basis.UNREAD_URLS: "Unread URLs lead to yet more, so far more may be missing.",
    Basis.ARCHIVE_LINKS: "Only what the archive's own pages link to is counted, so far more may be missing.",
}


def coverage(parts: Iterable[Row]) -> pa.Table:
    """`parts` are the rows of `int_coverage_counts`."""
    counts: defaultdict[tuple[str, str], list[list[int]]] = defaultdict(list)
    for part in parts:
        counts[part["basis"], part["source"]].append(part["counts"])
    [[held]] = counts.pop(("held", ""))
    row: Row = {"held": held, "standing": "unknown"}
    if best := best_of(_evidence(held, *key, sorted(counts[key])) for key in sorted(counts)):
        row |= vars(best) | {"caveat": _CAVEATS[best.basis], "standing": "estimate"}
        if best.estimate is None:
            row |= {"low": math.floor(best.low), "standing": "lower_bound"}
    return pa.Table.from_pylist([row], _COLUMNS)


def _evidence(held: int, basis: str, source: str, counts: list[list[int]]) -> Evidence | None:
    match kind := Basis(basis):
        case Basis.UNREAD_URLS | Basis.ARCHIVE_LINKS:
            return from_unread(held, starmap(Frontier, counts), kind)
        case Basis.SITEMAPS:
            return from_sitemaps(held, list(starmap(Overlap, counts)))
        case Basis.LIST | Basis.RANDOM_SAMPLE:
            name = source.split(" ", 2)[2]  # after its run and its number
            return from_list(held, list(starmap(Overlap, counts)), name, is_uniform=kind is Basis.RANDOM_SAMPLE)
        case Basis.WALK | Basis.PAGE_SAMPLE:
            [(low, sample_size)] = counts
            return Evidence(kind, low, sample_size) if low > held else None
