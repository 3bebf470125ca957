"""From the warehouse's rows of one page sample to its estimates."""

from collections import defaultdict
from itertools import takewhile

import pyarrow as pa

from webcensus.estimate.intervals import Estimate
from webcensus.estimate.pages.estimates import MeasuredPage, PageSample, page_estimates
from webcensus.estimate.rows import WEIGHED_KINDS


def sample_estimates(frame: int, pages: pa.Table, third_parties: pa.Table, missed_pages: int) -> list[Estimate]:
    """Light pages are done first, so a run that was stopped counts only as far as no page of the draw is lacking."""
    numbered = enumerate(pages.sort_by("position").to_pylist(), 1)
    done = [row for _, row in takewhile(lambda each: each[0] == each[1]["position"], numbered)]
    called = defaultdict[str, set[str]](set)
    for row in third_parties.to_pylist():
        called[row["page_url"]].add(row["third_party"])
    measured = [
        MeasuredPage(
            row["site"],
            {kind: row[f"{kind}_bytes"] for kind in WEIGHED_KINDS},
            frozenset(called[row["url"]]),
            *(row[name] for name in ("scripted_words", "scripted_links", "unweighed", "unrun")),
        )
        for row in done
        if row["is_measured"]
    ]
    site_pages = {row["site"]: row["site_pages"] for row in done}
    return page_estimates(PageSample(frame, len(done), measured, site_pages, missed_pages))
