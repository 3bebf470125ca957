"""What the server shows of sites."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import Any

import duckdb

from webcensus.errors import Failed
from webcensus.store.census import Census
from webcensus.store.publish import open_published
from webcensus.store.sql import records

ROWS = 100
_NEIGHBOURS = """
    select {other}_site as site, links from site_links where {own}_site = ?
    order by links desc, site limit {rows} offset ?
"""
_SITES = f"""
    from sites where contains(lower(site), lower(?))
    order by is_in_scope desc, in_sites desc nulls last, pages desc nulls last, site limit {ROWS + 1} offset ?
"""
_PAGES = """
    select url, title from pages where site = ? and is_noindex is not true and is_counted
    order by depth nulls last, length(url), url limit 10
"""
# DuckDB shares a file among the connections of one process by its name. If they overlapped, a new build would
# never be seen.
_one_at_a_time = Lock()


def sites_named(census: Census, part: str, page: int) -> dict[str, Any]:
    with _warehouse(census) as warehouse:
        sites = list(records(warehouse, _SITES, part, (page - 1) * ROWS))
    return {"sites": sites[:ROWS], "has_more": bool(sites[ROWS:])}


def site_page(census: Census, name: str, page: int) -> dict[str, Any] | None:
    with _warehouse(census) as warehouse:
        rows = list(records(warehouse, "from sites where site = ?", name))
        pages = list(records(warehouse, _PAGES, name))
        citing, cited = (
            list(records(warehouse, _NEIGHBOURS.format(own=own, other=other, rows=ROWS + 1), name, (page - 1) * ROWS))
            for own, other in (("target", "source"), ("source", "target"))
        )
    if not rows and not pages:
        return None
    lists = {"citing": citing[:ROWS], "cited": cited[:ROWS], "has_more": bool(citing[ROWS:] or cited[ROWS:])}
    return {"name": name, "site": rows[0] if rows else None, "pages": pages} | lists


@contextmanager
def _warehouse(census: Census) -> Iterator[duckdb.DuckDBPyConnection]:
    with _one_at_a_time, open_published(census) as warehouse:
        try:
            yield warehouse
        except duckdb.Error as error:
            cause = str(error).splitlines()[0]
            raise Failed(f"The warehouse cannot be read. Run `{census.command('build')}`. ({cause})") from None
