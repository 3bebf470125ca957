"""Has dbt set up its database as a build does."""

import duckdb
from dbt.adapters.duckdb.plugins import BasePlugin

from webcensus.warehouse.connection import configure


class Plugin(BasePlugin):
    def configure_connection(self, conn: duckdb.DuckDBPyConnection) -> None:
        configure(conn)
