"""From the warehouse's counts to the row of `coverage` for the census's own pages."""

import json
import math
from collections.abc import Iterator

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
    Basis.RANDOM_SAMPLE: f"Holds if the sample gave every page the same chance, and the crawl did not use it. {_LISTED}",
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


def coverage(counts: pa.Table) -> pa.Table:
    """`counts` are the rows of `int_coverage_counts`."""
    groups = counts.group_by(["basis", "source"]).aggregate([("counts", "list")]).sort_by("source").to_pylist()
    held = next((int(group["counts_list"][0][0]) for group in groups if group["basis"] == "held"), 0)
    row: Row = {"held": held, "standing": "unknown"}
    if best := best_of(_evidence(held, groups)):
        row |= vars(best) | {"caveat": _CAVEATS[best.basis], "low": max(math.floor(best.low), held)}
        row["standing"] = "lower_bound" if best.estimate is None else "estimate"
    return pa.Table.from_pylist([row], _COLUMNS)


def _evidence(held: int, groups: list[Row]) -> Iterator[Evidence | None]:
    for group in groups:
        if group["basis"] == "held":
            continue
        basis, rows = Basis(group["basis"]), sorted(group["counts_list"])
        if basis in (Basis.UNREAD_URLS, Basis.ARCHIVE_LINKS):
            yield from_unread(held, [Frontier(*row) for row in rows], basis)
        elif basis is Basis.SITEMAPS:
            yield from_sitemaps(held, [Overlap(*row) for row in rows])
        elif basis in (Basis.LIST, Basis.RANDOM_SAMPLE):
            name = json.loads(group["source"])[-1]
            yield from_list(held, [Overlap(*row) for row in rows], name, is_uniform=basis is Basis.RANDOM_SAMPLE)
        else:
            [(low, sample_size)] = rows
            yield Evidence(basis, low, sample_size)
