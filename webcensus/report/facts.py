"""What every section and every part of a site's page may use, and the report's title."""

from typing import Any

from duckdb import DuckDBPyConnection

from webcensus.formatting import counted
from webcensus.store.sql import records


def shared_facts(warehouse: DuckDBPyConnection) -> dict[str, Any]:
    statistics = list(records(warehouse, "from statistics order by position"))
    periods = list(records(warehouse, "from periods order by period_number"))
    years = [period for period in periods if period["year"]]
    rounds = [period for period in periods if not period["year"]]
    return {
        "statistics": statistics,
        "stat": {row["name"]: row for row in statistics},
        "periods": periods,
        "years": years,
        "rounds": rounds,
        "is_archive": bool(years) and not rounds,
        "spans_years": spans_years(warehouse),
    }


def spans_years(warehouse: DuckDBPyConnection) -> bool:
    """Whether it holds archived pages of several years. An average over all of them would describe no time."""
    years = "select count(year) > 0 and count(distinct year(started_at)) > 1 from periods"
    return bool(warehouse.execute(years).fetchall()[0][0])


def census_title(warehouse: DuckDBPyConnection, *, is_demo: bool) -> str:
    if is_demo:
        return "A model web"
    largest = "select site, count(*) over () - 1 from sites where is_in_scope order by pages desc nulls last, site"
    for site, others in warehouse.execute(f"{largest} limit 1").fetchall():
        return f"{site} and {counted(others, 'other site')}" if others else str(site)
    for table, title in (("estimates", "Estimates of size"), ("rot_rounds", "What is left of old URLs")):
        if warehouse.execute(f"from {table} limit 1").fetchall():
            return title
    return "An empty census"
