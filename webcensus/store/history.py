"""What earlier runs landed, as a command needs it to go on."""

import re
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from importlib.resources import files
from itertools import pairwise
from typing import Any

import duckdb
import numpy as np
import pyarrow as pa

from webcensus.errors import Failed
from webcensus.store.census import Census
from webcensus.store.locks import parts_kept
from webcensus.store.rows import Seed, SeedSource
from webcensus.store.schemas import SCHEMAS
from webcensus.store.sql import connect, judgements, literal, records
from webcensus.web.graphs import distances

Record = dict[str, Any]

_BATCH_ROWS = 20_000
_MEGABYTES, _FRUGAL_MEGABYTES = 1000, 280  # the rest spills into the census folder
_LEAST_SHARE_OF_RAW, _MOST_MEGABYTES = 0.1, 8000
_THREADS = "2"  # each needs memory of its own
_DEFINITION = re.compile(r"^create (?:view|macro) (\w+).*?;$", re.M | re.S)


@contextmanager
def history_of(
    census: Census, round_number: int = 0, this_run: str = "", *, is_frugal: bool = False
) -> Iterator["History"]:
    """A crawl asks for a frugal one, since it holds its own frontier meanwhile."""
    pa.default_memory_pool().release_unused()  # DuckDB has an allocator of its own, and would not reuse it
    spill = census.cache / f"spill-{secrets.token_hex(4)}"
    with parts_kept(census.raw), connect(threads=_THREADS, temp_directory=str(spill)) as connection:
        share = _LEAST_SHARE_OF_RAW * sum(part.stat().st_size for part in census.parts("captures")) / 1e6
        # Most of a round's views need the walls, and few others do.
        walls = "from walls_among('captures')" if census.parts("captures") else "select capture_id from captures"
        definitions = judgements() | {table: _view_of(census, table, connection) for table in SCHEMAS}
        definitions["walls"] = f"create {'table' if round_number else 'view'} walls as {walls}"
        try:
            connection.execute("set variable this_round = ?", [round_number])
            connection.execute("set variable this_run = ?", [this_run])
            mode = census.options().model_dump().get("render", "none") if round_number else "none"
            connection.execute("set variable render = ?", [mode])
            yield History(connection, definitions, max(share, _FRUGAL_MEGABYTES if is_frugal else _MEGABYTES))
        except duckdb.Error as error:
            raise Failed(f"Cannot read what {census.shown} holds: {str(error).splitlines()[0]}") from None


def _view_of(census: Census, table: str, connection: duckdb.DuckDBPyConnection) -> str:
    """What older parts lack, a column or the whole table, reads as NULL or as empty."""
    connection.register(f"{table}_columns", SCHEMAS[table].append(pa.field("filename", pa.string())).empty_table())
    copies = census.reread_parts(table)
    parts = ", ".join(literal(str(copies.get(part, part))) for part in census.parts(table))
    options = "union_by_name = true, hive_partitioning = false, filename = true"
    landed = f"from read_parquet([{parts}], {options}) union all by name " * bool(parts)
    columns = "*" if table == "imports" else "* exclude (filename)"
    return f"create view {table} as select {columns} from ({landed} from {table}_columns where false)"


class History:
    def __init__(self, connection: duckdb.DuckDBPyConnection, definitions: dict[str, str], megabytes: float) -> None:
        self._connection, self._megabytes = connection, megabytes
        self._allow(megabytes)
        text = files(__package__).joinpath("history.sql").read_text()
        self._undefined = definitions | {found[1]: found[0] for found in _DEFINITION.finditer(text)}

    def rows(self, view: str) -> Iterator[Record]:
        """The rows of one of the views in `history.sql`."""
        return self.select(f"from {view}")

    def select(self, query: str, *parameters: object, at_once: int = 10_000, **tables: pa.Table) -> Iterator[Record]:
        for name, table in tables.items():
            self._connection.register(name, table)
        return records(self._connection, self._defined(query), *parameters, at_once=at_once)

    def table(self, query: str) -> pa.Table:
        return self._connection.sql(self._defined(query)).to_arrow_table()

    def last_run(self) -> Record | None:
        return next(iter(list(self.rows("last_run"))), None)

    def was_last_run_killed(self) -> bool:
        return any(row["ended_at"] is None for row in self.rows("run_before_this"))

    def seeds(self) -> list[Seed]:
        return [
            Seed(**row | {"source": SeedSource(row["source"]), "labels": dict(row["labels"])})
            for row in self.rows("latest_seeds")
        ]

    def onward_answers(self, keys: Iterable[str]) -> dict[str, str]:
        """By key, the target of each redirect or refresh of this round on the way from those given."""
        self._connection.register("starts", pa.table({"key": pa.array(keys, pa.string())}))
        return {row["key"]: row["target"] for row in self.rows("onward_answers('starts')")}

    def settled_keys(self) -> Iterator[str]:
        for batch in self._connection.sql(self._defined("from settled_keys")).to_arrow_reader(_BATCH_ROWS):
            yield from batch.column(0).to_pylist()

    def is_deeper_than(self, depth: int) -> bool:
        """Whether some link would be, going by the depth at which its page was fetched."""
        return bool(list(self.select("select 1 from live where depth >= ? limit 1", depth)))

    def unsettled(self, *, with_shortest_depths: bool) -> Iterator[tuple[Record, list[str]]]:
        """Every URL that a crawl has heard of and this round has not settled, in the order to fetch them.

        Neighbours that differ only in their path come together, with the row of the first.
        """
        self._connection.execute("create temp table shortest_depths (key varchar, depth integer)")
        if with_shortest_depths:
            self._find_shortest_depths()
        for statement in files(__package__).joinpath("unsettled.sql").read_text().split(";\n"):
            self._with_enough_memory(statement)
        self._allow(self._megabytes / 2)  # only reading is left, while the frontier grows
        for batch in self._connection.sql("from unsettled").to_arrow_reader(_BATCH_ROWS):
            kin, urls = batch["kin"].to_numpy(), batch["url"].to_pylist()
            starts = np.flatnonzero(np.r_[True, kin[1:] != kin[:-1]])
            for row, (start, end) in zip(batch.take(starts).to_pylist(), pairwise([*starts, len(urls)]), strict=True):
                yield row, urls[start:end]

    def _find_shortest_depths(self) -> None:
        """A page was fetched at the depth first known for it; another host may since have shown a short cut."""
        self._with_enough_memory("create temp table nodes as from numbered_keys")
        self._with_enough_memory("create temp table edges as from numbered_edges('nodes')")
        edges = self._connection.execute("from edges").fetchnumpy()
        is_seed = self._connection.execute("select is_seed from nodes order by id").fetchnumpy()["is_seed"]
        sources, targets, lengths = map(np.asarray, edges.values())
        found = distances(len(is_seed), sources, targets, lengths, np.flatnonzero(is_seed))
        reached = np.flatnonzero(np.isfinite(found))
        self._connection.register("reached", pa.table({"id": reached, "depth": found[reached].astype(np.int32)}))
        self._connection.execute(
            "insert into shortest_depths select key, depth from nodes inner join reached using (id)"
        )

    def _with_enough_memory(self, statement: str) -> None:
        """A page of format 1 may hold 800 MB of links, which cannot spill. Its crawl must still go on."""
        self._defined(statement)
        while self._megabytes < _MOST_MEGABYTES:
            with suppress(duckdb.OutOfMemoryException):
                self._connection.execute(statement)
                return
            self._megabytes *= 2
            self._allow(self._megabytes)
        self._connection.execute(statement)

    def _defined(self, query: str) -> str:
        """Defines the macros and views that it needs. Most commands need few, and all of them take half a second."""
        words, needed = set(re.findall(r"\w+", query)), []
        for name, definition in reversed(self._undefined.items()):  # each reads only those above it
            if name in words:
                words.update(re.findall(r"\w+", definition))
                needed.append(name)
        for name in reversed(needed):
            self._connection.execute(self._undefined.pop(name))
        return query

    def _allow(self, megabytes: float) -> None:
        self._connection.execute(f"set memory_limit = '{megabytes:.0f}MB'")
