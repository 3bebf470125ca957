"""The steps from landed data to a report."""

import json
from collections.abc import Collection

from webcensus.cli.steps.estimates import show_run
from webcensus.cli.terminal import show, show_table, step, tell
from webcensus.estimate.report import estimated_runs
from webcensus.formatting import figure
from webcensus.lists.site_file import read_site_file
from webcensus.report.page import write_report
from webcensus.search.index_folder import drop_index
from webcensus.search.indexing import indexed
from webcensus.store.backfill import backfill
from webcensus.store.build import built
from webcensus.store.census import Census
from webcensus.store.freshness import is_built, note_built
from webcensus.store.publish import copying, open_published, publish
from webcensus.store.sql import records
from webcensus.warehouse.health_suite import check_health
from webcensus.warehouse.part_suite import check_parts

_HEADLINES = (
    "pages", "sites", "complete_sites", "unread_urls", "cited_sites",
    "mean_page_bytes", "mean_page_links", "broken_links",
)  # fmt: skip


def build_census(census: Census, skip: Collection[str] = ()) -> None:
    """The caller holds the census."""
    if is_built(census, skip):
        tell("Nothing has changed since the last build.")
    else:
        _build(census, skip)
        note_built(census, skip)
    for check in json.loads((census.report / "quality.json").read_bytes()):
        if not check["has_passed"]:
            tell(f"Warning: {check['finding']}")


def _build(census: Census, skip: Collection[str]) -> None:
    with step("Checking the landed data"):
        if census.sites_file.exists():
            read_site_file(census.sites_file)  # here its faults get a plain message, as they would not in dbt
        census.save(census.options())
        check_parts(census)
        backfill(census)
        checks = check_health(census)
    with step("Building and testing the warehouse"), built(census) as build, copying(build) as copy:
        if "search" in skip:
            publish(census, copy())
            drop_index(census)  # the old one would go on showing pages that are gone or noindex
        else:
            with indexed(census, build.database):
                publish(census, copy())
        write_report(census, checks, build.docs_page(), with_atlas="atlas" not in skip)


def show_headlines(census: Census) -> None:
    with open_published(census) as warehouse:
        rows = list(records(warehouse, "from statistics where list_contains(?, name) order by position", _HEADLINES))
        estimated = estimated_runs(warehouse, 1)
    if any(row["value"] for row in rows) or not estimated:
        show_table((row["label"], figure(row["value"], row["unit"])) for row in rows)
    for run in estimated:
        show_run(run)
    show_paths(census)


def show_latest_estimates(census: Census) -> None:
    with open_published(census) as warehouse:
        show_run(estimated_runs(warehouse, 1)[0])


def show_paths(census: Census) -> None:
    show(f"\nReport:    {census.shown / 'report/index.html'}\nWarehouse: {census.shown / 'census.duckdb'}")
