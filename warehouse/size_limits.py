"""DuckDB holds 2,048 rows at a time, and cannot spill them. So the largest pages of some censuses must be cut."""

from typing import Any

import pyarrow as pa

# What is cut: its size, the megabytes that a run of rows may take, and the captures that have it.
_BUDGETS = {
    "text": ("text_bytes", 200, "is_page"),
    "body": ("if(body_hash is null, 0, coalesce(bytes, 16777216))", 600, "is_page"),
    "links": ("link_bytes", 300, "is_page"),
    "document": ("text_bytes", 200, "document_format is not null"),
}
_LARGEST_THAT_FITS = """
    with placed as (
        select
            size,
            row_number() over (order by part, part_row) // 2048 as landed_run,
            row_number() over (order by url) // 2048 as url_run
        from sized
    ),
    runs as (
        select most, max(size) > most as is_cut, sum(least(size, most)) as total
        from placed, (select (2 ** power)::bigint as most from range(15, 28) as powers (power))
        group by grouping sets ((most, landed_run), (most, url_run))
    )
    select if(bool_or(is_cut), most, null) from runs
    group by most
    having max(total) <= {budget}
    order by most desc
    limit 1
"""


def define_size_limits(session: Any, captures: Any) -> pa.Table:
    """Defines `size_limit(name)`: the bytes to cut to, so that no run of pages, as landed or by URL, passes its budget.

    It is NULL in all but censuses with hundreds of huge pages. As a macro it is a constant, and then costs nothing.
    """
    limits = {name: _size_that_fits(captures, *budget) for name, budget in _BUDGETS.items()}
    cases = " ".join(f"when '{name}' then {limit or 'null'}::bigint" for name, limit in limits.items())
    session.execute(f"create or replace macro size_limit(name) as case name {cases} end")
    return pa.table({"name": list(limits), "bytes": pa.array(limits.values(), pa.int64())})


def _size_that_fits(captures: Any, size: str, megabytes: int, among: str) -> int | None:
    sized, budget = captures.filter(among).select(f"part, part_row, url, {size} as size"), megabytes * 1_000_000
    [(largest,)] = sized.aggregate("list_sum(max(size, 2048))").fetchall()
    if (largest or 0) <= budget:
        return None
    limit: int | None = sized.query("sized", _LARGEST_THAT_FITS.format(budget=budget)).fetchall()[0][0]
    return limit
