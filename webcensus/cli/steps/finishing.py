"""How a command that has gathered data ends."""

from collections.abc import Callable

from duckdb import DuckDBPyConnection

from webcensus.cli.steps.estimates import show_run
from webcensus.cli.terminal import show, show_paths, show_table, tell
from webcensus.estimate.coverage.sentence import coverage_advice, coverage_sentence
from webcensus.estimate.report import estimated_runs
from webcensus.formatting import counted, figure
from webcensus.report.facts import spans_years
from webcensus.report.silent_hosts import silent_hosts_note
from webcensus.report.topics.changes import LAST_CHANGES
from webcensus.report.topics.history import TIMELINE
from webcensus.resources.report import resource_lines
from webcensus.store.census import Census
from webcensus.store.losses import check_none, named, take_stock, write_off
from webcensus.store.publish import open_published
from webcensus.store.sql import records

Results = Callable[[DuckDBPyConnection], None]
_COUNTS = ("pages", "page_urls", "sites", "complete_sites", "unread_urls", "cited_sites")
_AVERAGES = ("mean_page_bytes", "mean_page_links", "broken_links")
_SHOWN_PERIODS = 12
_ENDS_WITH_AN_ESTIMATE = "from estimates where run_id = (select arg_max(run_id, started_at) from runs) limit 1"


def show_headlines(warehouse: DuckDBPyConnection, folder: str = "census") -> None:
    is_by_period = spans_years(warehouse)
    names = _COUNTS if is_by_period else _COUNTS + _AVERAGES
    rows = list(records(warehouse, "from statistics where list_contains(?, name) order by position", names))
    has_figures = any(row["value"] for row in rows) or not estimated_runs(warehouse, 1)
    if has_figures:
        show_table((row["label"], figure(row["value"], row["unit"])) for row in rows)
        if is_by_period:
            _show_periods(warehouse)
        else:
            for line in resource_lines(warehouse):
                show(line)
        _show_changes(warehouse, of_archives=not is_by_period)
        if note := silent_hosts_note(warehouse):
            tell(f"{note}, so these figures hold nothing of them.")
        _show_answers(warehouse, folder)
    if not has_figures or warehouse.execute(_ENDS_WITH_AN_ESTIMATE).fetchall():
        show_latest_estimates(warehouse)


def _show_periods(warehouse: DuckDBPyConnection) -> None:
    periods = list(records(warehouse, TIMELINE))
    units = {"captures": "count", "pages": "count", "mean_page_bytes": "bytes", "mean_page_links": "mean"}
    rows = [[row["period"], *(figure(row[name], unit) for name, unit in units.items())] for row in periods]
    show(f"\nThe last {_SHOWN_PERIODS} of {len(rows):,} periods:" if rows[_SHOWN_PERIODS:] else "")
    show_table([["Period", "Captures", "Pages", "Mean page", "Links a page"], *rows[-_SHOWN_PERIODS:]])


def _show_changes(warehouse: DuckDBPyConnection, *, of_archives: bool) -> None:
    periods = list(records(warehouse, LAST_CHANGES["compared_periods"]))
    counts = {row["change"]: row["count"] for row in records(warehouse, LAST_CHANGES["page_changes"])}
    if counts and (of_archives or not periods[-1]["year"]):
        told = ", ".join(f"{counts.get(change, 0):,} {change}" for change in ("gone", "new", "changed", "unchanged"))
        told += f"; {counts['unknown']:,} gave no usable answer" if "unknown" in counts else ""
        show(f"\nPages from {' to '.join(row['period'] for row in periods)}: {told}.")


def _show_answers(warehouse: DuckDBPyConnection, folder: str) -> None:
    for row in list(records(warehouse, "from coverage where population = 'pages' and held > 0")):
        show(f"\n{coverage_sentence(row)} {coverage_advice(row, folder)}".rstrip())
    for row in records(warehouse, "select count(*) as found, count_if(severity = 'error') as errors from findings"):
        if row["found"]:
            show(f"To mend: {counted(row['found'], 'finding')}, with {counted(row['errors'], 'error')} among them.")


def show_latest_estimates(warehouse: DuckDBPyConnection) -> None:
    for run in estimated_runs(warehouse, 1):
        show_run(run)


def check_stock(census: Census, *, accepts_loss: bool = False) -> None:
    """Fails if a part of `raw/` is missing or damaged. The caller holds the census."""
    mended, losses = take_stock(census)
    for line in (*mended, *named(losses) * accepts_loss):
        tell(f"Warning: {line}")
    (write_off if accepts_loss else check_none)(census, losses)


def finish(census: Census, results: Results | None = None, *, no_build: bool, skip: tuple[str, ...] = ()) -> None:
    """The caller holds the census."""
    check_stock(census)
    if no_build:
        tell(f"Next: {census.command('build')}")
        return
    from webcensus.cli.steps.warehouse import build_census  # slow to load

    build_census(census, skip)
    with open_published(census) as warehouse:
        if results:
            results(warehouse)
        else:
            show_headlines(warehouse, str(census.shown))
    show_paths(census.shown)
