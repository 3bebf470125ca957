"""What earlier runs landed, as a crawl needs it to go on."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from typing import Any

import duckdb
import numpy as np
import pyarrow as pa

from webcensus.errors import Failed
from webcensus.store.census import Census
from webcensus.store.locks import parts_kept
from webcensus.store.rows import Seed, SeedSource
from webcensus.store.schemas import SCHEMAS
from webcensus.store.sql import connect, records

Record = dict[str, Any]


@contextmanager
def history_of(census: Census, round_number: int = 0, this_run: str = "") -> Iterator["History"]:
    spill = census.cache / f"spill-{os.getpid()}"
    with parts_kept(census.raw), connect(memory_limit="1GB", temp_directory=str(spill)) as connection:
        try:
            for table in SCHEMAS:
                parts = [str(part) for part in census.parts(table)]
                connection.read_parquet(
                    parts, union_by_name=True, hive_partitioning=False, filename=table == "imports"
                ).create_view(table)
            connection.execute("set variable this_round = ?", [round_number])
            connection.execute("set variable this_run = ?", [this_run])
            connection.execute(files(__package__).joinpath("history.sql").read_text())
            yield History(connection)
        except duckdb.Error as error:
            raise Failed(f"Cannot read what {census.shown} holds: {str(error).splitlines()[0]}") from None


class History:
    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self._connection = connection

    def rows(self, view: str) -> Iterator[Record]:
        """The rows of one of the views in `history.sql`."""
        return records(self._connection, f"from {view}")

    def select(self, query: str, *parameters: object) -> Iterator[Record]:
        return records(self._connection, query, *parameters)

    def table(self, query: str) -> pa.Table:
        return self._connection.sql(query).to_arrow_table()

    def last_run(self) -> Record | None:
        return next(iter(list(self.rows("last_run"))), None)

    def was_last_run_killed(self) -> bool:
        return any(row["ended_at"] is None for row in self.rows("run_before_this"))

    def seeds(self) -> list[Seed]:
        return [
            Seed(**row | {"source": SeedSource(row["source"]), "labels": dict(row["labels"])})
            for row in self.rows("latest_seeds")
        ]

    def settled_keys(self) -> Iterator[str]:
        for batch in self._connection.sql("from settled_keys").to_arrow_reader(100_000):
            yield from batch.column(0).to_pylist()

    def is_deeper_than(self, depth: int) -> bool:
        """Whether some link would be, going by the depth at which its page was fetched."""
        return bool(self._connection.execute("select 1 from live where depth >= ? limit 1", [depth]).fetchall())

    def unsettled(self, *, with_shortest_depths: bool) -> Iterator[Record]:
        """Every URL that a crawl has heard of and this round has not settled, in the order to fetch them."""
        depths = self._shortest_depths() if with_shortest_depths else []
        schema = pa.schema({"key": pa.string(), "depth": pa.int32()})
        self._connection.register("shortest_depths", pa.table(depths or [[], []], schema=schema))
        return records(self._connection, "from unsettled('shortest_depths')")

    def _shortest_depths(self) -> list[Any]:
        """A page was fetched at the depth first known for it; another host may since have shown a short cut."""
        from webcensus.stats.graphs import distances  # scipy is slow to load, and seldom needed

        self._connection.execute("create temp table nodes as from numbered_keys")
        edges = self._connection.execute("from numbered_edges('nodes')").fetchnumpy()
        nodes = self._connection.sql("from nodes order by id").to_arrow_table()
        starts = np.flatnonzero(nodes["is_seed"].to_numpy())
        sources, targets, lengths = map(np.asarray, edges.values())
        found = distances(len(nodes), sources, targets, lengths, starts)
        is_reached = np.isfinite(found)
        return [nodes["key"].filter(is_reached), found[is_reached].astype(np.int32)]
