"""Gives dbt's database what Python defines: the shared judgements, and every column that `raw/` may have."""

import os

import duckdb
from dbt.adapters.duckdb.plugins import BasePlugin

from webcensus.store.build import PUBLISHED_VARIABLE
from webcensus.store.schemas import SCHEMAS
from webcensus.store.sql import define_judgements, literal
from webcensus.warehouse.lookups import period_of, reread_parts


class Plugin(BasePlugin):
    def configure_connection(self, conn: duckdb.DuckDBPyConnection) -> None:
        if published := os.environ.get(PUBLISHED_VARIABLE):
            conn.execute(f"attach if not exists {literal(published)} as published (read_only)")
        define_judgements(conn)
        conn.execute(f"create or replace macro period_of(moment) as {period_of()}")
        # A condition on the file's name alone keeps DuckDB from reading the file.
        reread = ", ".join(map(literal, ["none", *reread_parts()]))
        conn.execute(f"create or replace macro is_reread(f) as regexp_extract(f, 'raw/[^/]+/[^/]+$') in ({reread})")
        conn.execute("create schema if not exists raw_columns")
        for table, schema in SCHEMAS.items():
            conn.register("no_rows", schema.empty_table())
            conn.execute(f"create or replace table raw_columns.{table} as from no_rows")
        conn.unregister("no_rows")
