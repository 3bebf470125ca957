"""Which rows of `raw/` go: those about the forgotten URLs and files, and those that only they gave rise to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa

from webcensus.errors import Failed, Refused
from webcensus.store.census import Census
from webcensus.store.files import work_folder
from webcensus.store.forgotten import Forgotten
from webcensus.store.schemas import SCHEMAS
from webcensus.store.sql import Row, connect, records

# Each table is seen as rows of one shape. Of the columns that could fill a place in it, the first that it has does.
_SHAPE = {
    "url": {"url": "url", "example_url": "example_url", "host": "'http://' || host || '/'"},
    "run_id": {"run_id": "run_id", "round_id": "round_id"},
    "files": {"imported_from": "imported_from", "sha256": "[sha256]"},
    **{name: {name: name} for name in ("capture_id", "kind", "round", "is_page", "is_requested", "bytes")},
}
_PLACE = "filename as part, file_row_number as place"
_PROBE_COLUMNS = ("first_id", "second_id", "sibling_id", "probe_id")


@contextmanager
def rows_of(census: Census) -> Iterator["Rows"]:
    with work_folder(census.cache, "forget") as folder, connect(folder / "rows.duckdb") as connection:
        try:
            yield Rows(census, connection)
        except duckdb.Error as error:
            raise Failed(f"Cannot read what {census.shown} holds: {str(error).splitlines()[0]}") from None


class Rows:
    def __init__(self, census: Census, connection: duckdb.DuckDBPyConnection) -> None:
        self._connection = connection
        for table, schema in SCHEMAS.items():
            connection.register(f"{table}_columns", schema.empty_table())
            _parts_of(connection, census.parts(table)).create_view(f"{table}_parts")
            connection.execute(f"create view {table} as from {table}_parts union all by name from {table}_columns")
        connection.execute(f"create table all_rows as {' union all '.join(map(_shaped, SCHEMAS))}")
        connection.execute(f"create view mentions as {_mentions()}")
        connection.execute(files(__package__).joinpath("going.sql").read_text("utf-8"))

    def select(self, query: str, *parameters: object) -> Iterator[Row]:
        return records(self._connection, query, *parameters)

    def mark(self, target: Forgotten) -> int:
        """Marks the rows that it names. Returns how many it names, marked before or not."""
        urls = self.select("select distinct url from all_rows where url is not null")
        named = pa.array((row["url"] for row in urls if row["url"] in target), pa.string())
        self._connection.register("named_urls", pa.table({"url": named}))
        self._connection.register("named_files", pa.table({"sha256": pa.array(target.files, pa.string())}))
        if mixed := self._column("from imports_that_cannot_be_parted()"):
            raise Refused(
                f"An older webcensus imported it together with {', '.join(mixed[:3])}, and did not note which capture "
                "came from which. Forget all the files of that import, or forget the URLs by a pattern."
            )
        if self._column("from untraced_censuses()"):
            raise Refused("An older webcensus did not note which captures came from it. Forget its URLs by a pattern.")
        return self._mark("from named_rows()")

    def mark_what_follows(self) -> None:
        while self._mark("from needless_rows"):
            pass

    def going_by_part(self) -> dict[Path, list[int]]:
        by_part = defaultdict(list)
        for row in self.select("select part, place from all_rows where is_going"):
            by_part[Path(row["part"])].append(row["place"])
        return by_part

    def _mark(self, ids: str) -> int:
        [(count,)] = self._connection.execute(f"update all_rows set is_going = true where rowid in ({ids})").fetchall()
        return int(count)

    def _column(self, query: str) -> list[Any]:
        return [value for (value,) in self._connection.execute(query).fetchall()]


def _parts_of(connection: duckdb.DuckDBPyConnection, parts: list[Path]) -> duckdb.DuckDBPyRelation:
    if not parts:  # the census is older than the table
        return connection.sql("select '' as filename, 0::bigint as file_row_number limit 0")
    options: dict[str, Any] = {"filename": True, "file_row_number": True, "hive_partitioning": False}
    return connection.read_parquet(list(map(str, parts)), union_by_name=True, **options)


def _shaped(table: str) -> str:
    names = SCHEMAS[table].names
    places = {
        place: next((expression for name, expression in choices.items() if name in names), "null")
        for place, choices in _SHAPE.items()
    }
    places["probe_ids"] = f"[{', '.join(name for name in _PROBE_COLUMNS if name in names)}]::varchar[]"
    columns = ", ".join(f"{expression} as {place}" for place, expression in places.items())
    return f"select '{table}' as source, {_PLACE}, false as is_going, {columns} from {table}"


def _mentions() -> str:
    """Every URL that a capture or a probe leads to."""
    lists = (f"list_transform({name}, lambda each: each.url)" for name in _lists_of_urls(SCHEMAS["captures"]))
    urls = f"unnest(list_concat([redirect_to, refresh_to], {', '.join(lists)}))"
    select = f"select {_PLACE}, {urls} as url"
    return f"{select} from captures union all {select} from probes"


def _lists_of_urls(schema: pa.Schema) -> Iterable[str]:
    for column in schema:
        if pa.types.is_list(column.type) and "url" in getattr(column.type.value_type, "names", ()):
            yield column.name
