"""`export --by`: shares the rows out among the values of a label, such as the sites' owners."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import duckdb

from webcensus.errors import Refused
from webcensus.formatting import counted
from webcensus.report.exports.selection import Table, one_of

_UNLABELLED = "(none)"
_UNSAFE = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*]|^[.\s-]|[.\s]$|^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))', re.I)
_NAME_BYTES = 100
_SHOWN = 5

# A site's own label holds for all its hosts. Without one, each host has its own, and the site is in each one's folder.
_SHARES = """
create temp table shares as
with of_sites as (
    select site, null::varchar as host, trim(value) as value from site_labels where lower(label) = lower($1)
),
of_hosts as (
    select hosts.site, hosts.host, coalesce(trim(labels.value), $2) as value
    from hosts
    left join host_labels as labels on hosts.host = labels.host and lower(labels.label) = lower($1)
    anti join of_sites on hosts.site = of_sites.site
    where hosts.is_in_scope or labels.value is not null
),
given as (from of_sites union from of_hosts)
select *, dense_rank() over (order by lower(value)) as folder from given
"""


def share_out(warehouse: duckdb.DuckDBPyConnection, label: str) -> dict[int, str]:
    """The name of each folder, by its number. Values that differ only in letter case are one."""
    labels = warehouse.execute(
        "select label from site_labels union select label from host_labels order by 1"
    ).fetchall()
    if not labels:
        raise Refused(f"The sites have no labels. Add a column headed {label} to sites.csv, and build again.")
    warehouse.execute(_SHARES, [one_of([name for (name,) in labels], label, "label"), _UNLABELLED])
    folders: dict[int, str] = {}
    taken: set[str] = set()
    for number, value in warehouse.execute("select folder, min(value) from shares group by 1 order by 1").fetchall():
        name = _UNSAFE.sub("_", value.encode()[:_NAME_BYTES].decode(errors="ignore")) or "_"
        while name.casefold() in taken:
            name += f" ({number})"
        folders[number] = name
        taken.add(name.casefold())
    return folders


def sort_into_folders(warehouse: duckdb.DuckDBPyConnection, table: Table) -> None:
    """Reads the table once, so that `rows_of` is quick however many folders there are."""
    warehouse.execute(f"""
        create or replace temp table shared_rows as
        with placed as (select rows.*, {table.site} as _site, {table.host} as _host from ({table.rows}) as rows),
        places as (
            select distinct _site, _host, shares.folder as _folder
            from (select distinct _site, _host from placed)
            inner join shares on _site = shares.site and coalesce(_host = shares.host, true)
        )
        select placed.* exclude (_site, _host), _folder
        from placed inner join places on placed._site = places._site and placed._host is not distinct from places._host
        order by _folder
    """)


def rows_of(folder: int) -> str:
    return f"select * exclude (_folder) from shared_rows where _folder = {folder}"


def former_folders(top: Path, written: list[Path]) -> Iterator[str]:
    """They are not ours to delete, since someone may have worked in them."""
    folders, names = {file.parent for file in written}, {file.name for file in written}
    if stale := sorted({old.parent for name in names for old in top.glob(f"*/{name}")} - folders):
        yield f"An earlier export has left {counted(len(stale), 'folder')} that this one did not renew: {_some(stale)}."


def unread_sites(warehouse: duckdb.DuckDBPyConnection) -> Iterator[str]:
    """Their owners would take a short file for good news."""
    query = "select site from sites where is_in_scope and (not is_complete or coalesce(pages, 0) = 0) order by site"
    if sites := [site for (site,) in warehouse.execute(query).fetchall()]:
        yield f"More may need mending on {counted(len(sites), 'site')} that gave no pages or not all: {_some(sites)}."


def _some(names: Sequence[object]) -> str:
    return ", ".join(map(str, names[:_SHOWN])) + " and others" * bool(names[_SHOWN:])
