"""Sets up the warehouse's database: its limits, the shared judgements, and every column that `raw/` may have."""

import os

import duckdb

from webcensus.store.build import PUBLISHED_VARIABLE
from webcensus.store.schemas import SCHEMAS
from webcensus.store.sql import MEMORY_LIMIT, THREADS, define_judgements, literal
from webcensus.warehouse.lookups import period_of, reread_parts


def configure(connection: duckdb.DuckDBPyConnection) -> None:
    """What does not fit in memory spills to a folder beside the database."""
    settings = {
        "autoinstall_known_extensions": "false",
        "TimeZone": "UTC",
        "memory_limit": os.environ.get("WEBCENSUS_MEMORY", MEMORY_LIMIT),
        "threads": os.environ.get("WEBCENSUS_THREADS", str(THREADS)),
        "preserve_insertion_order": "false",
        # It would carry whole texts through a join, to hash or cut them afterwards, in memory that no limit counts.
        "disabled_optimizers": "projection_pullup",
    }
    for name, value in settings.items():
        connection.execute(f"set global {name} = {literal(value)}")
    if published := os.environ.get(PUBLISHED_VARIABLE):
        connection.execute(f"attach if not exists {literal(published)} as published (read_only)")
    connection.begin()
    define_judgements(connection)
    connection.execute(f"create or replace macro period_of(moment) as {period_of()}")
    # A condition on the file's name alone keeps DuckDB from reading the file.
    reread = ", ".join(map(literal, ["none", *reread_parts()]))
    connection.execute(f"create or replace macro is_reread(f) as regexp_extract(f, 'raw/[^/]+/[^/]+$') in ({reread})")
    connection.execute("create schema if not exists raw_columns")
    for table, schema in SCHEMAS.items():
        connection.register("no_rows", schema.empty_table())
        connection.execute(f"create or replace table raw_columns.{table} as from no_rows")
    connection.unregister("no_rows")
    connection.commit()
