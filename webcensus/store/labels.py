"""Labels as ordinary columns of `sites` and `hosts`, where a BI tool can filter by them. Only the data says which."""

import re
from collections.abc import Collection

import duckdb

from webcensus.store.sql import identifier, literal

MOST_COLUMNS = 50
LABEL_COMMENT = "The label '"  # how the comment on such a column begins
_NAME_BYTES = 50  # PostgreSQL cuts a name at 63
_SET_BY_LABELS = ("site", "sector", "country", "subject")

# Each has the labels of the other where it has none of its own.
LABELLED = {
    "sites": """
        select site as key, label, value, 1 as rank from {0}.site_labels union all
        select site, label, value, 2 from {0}.host_labels inner join {0}.hosts using (host)
    """,
    "hosts": """
        select host as key, label, value, 1 as rank from {0}.host_labels union all
        select host, label, value, 2 from {0}.site_labels inner join {0}.hosts using (site)
    """,
}


def with_labels(connection: duckdb.DuckDBPyConnection, schema: str, table: str) -> tuple[str, dict[str, str]]:
    """A query for the table's rows, and the description of each column that it adds."""
    rows = f"{schema}.{identifier(table)}"
    if table not in LABELLED:
        return f"from {rows}", {}
    labels = f"from ({LABELLED[table].format(schema)}) qualify rank = min(rank) over (partition by key, lower(label))"
    common = f"select lower(label) from ({labels}) group by 1 order by count(*) desc, 1 limit {MOST_COLUMNS}"
    taken, names = set(connection.sql(f"from {rows}").columns), {}
    for (label,) in connection.execute(common).fetchall():
        if label not in _SET_BY_LABELS:
            names[label] = _free_name(label, taken)
            taken.add(names[label])
    if not names:
        return f"from {rows}", {}
    values = ", ".join(
        f"string_agg(distinct value, '; ' order by value) filter (lower(label) = {literal(label)}) {identifier(name)}"
        for label, name in names.items()
    )
    query = f"""
        select rows.*, labels.* exclude (_key) from {rows} as rows
        left join (select key as _key, {values} from ({labels}) group by 1) as labels on rows.{table[:-1]} = _key
        order by rows.rowid
    """
    return query, {
        name: f"{LABEL_COMMENT}{label}'. Several values are parted by semicolons." for label, name in names.items()
    }


def _free_name(label: str, taken: Collection[str]) -> str:
    name = re.sub(r"\W+", "_", label).encode()[:_NAME_BYTES].decode(errors="ignore").strip("_") or "label"
    while name in taken:
        name += "_label"
    return name
