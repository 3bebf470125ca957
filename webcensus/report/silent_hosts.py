"""A site counts as read in full even if most of its hosts are gone, so the headlines say when many are."""

from duckdb import DuckDBPyConnection

from webcensus.store.sql import records
from webcensus.web.outcomes import NO_CONNECTION, Outcome

_FEWEST, _LEAST_SHARE = 3, 0.1
_SILENT = NO_CONNECTION - {Outcome.ADDRESS_GUARDED, Outcome.PORT_GUARDED} | {Outcome.CONNECTION_LOST}
# A bare seed is tried with and without `www.`, and one answer will do.
_COUNTS = r"""
    with tried as (
        select
            regexp_extract(url, '^[^/]*//(?:www\.)?(\[[^\]]*\]|[^/?:]*)', 1) as name,
            bool_or(list_contains(?, outcome)) and count(status) = 0 and not bool_or(outcome = 'ok') as is_silent
        from fetches
        where period = (select arg_max(period, period_number) from periods) and kind in ('content', 'robots')
        group by name
    )
    select count(*) as hosts, count(*) filter (is_silent) as silent
    from (select regexp_replace(host, '^www\.', '') as name from hosts where is_in_scope)
    left join tried using (name)
"""


def silent_hosts_note(warehouse: DuckDBPyConnection) -> str | None:
    [row] = records(warehouse, _COUNTS, sorted(map(str, _SILENT)))
    if row["silent"] < max(_FEWEST, _LEAST_SHARE * row["hosts"]):
        return None
    return f"{row['silent']:,} of {row['hosts']:,} hosts in scope did not resolve or answer"
