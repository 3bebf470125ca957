"""Put a finished warehouse in the place of the last one."""

from pathlib import Path

import duckdb

from webcensus.errors import Failed, Refused
from webcensus.store.build import Build
from webcensus.store.census import Census
from webcensus.store.files import put_in_place
from webcensus.store.sql import connect, identifier, literal

OLDEST_READER = "v1.2.0"  # BI tools ship DuckDB 1.x drivers


def publish(census: Census, build: Build) -> None:
    """Copies the tables of schema `main`, with their descriptions. A reader of the old file keeps it."""
    aside, descriptions = build.folder / "published.duckdb", build.descriptions()
    try:
        with connect(aside, storage_compatibility_version=OLDEST_READER) as connection:
            connection.execute(f"attach {literal(str(build.database))} as census (read_only)")
            for (name,) in connection.execute("show tables from census.main").fetchall():
                _copy(connection, name, *descriptions.get(name, ("", {})))
    except duckdb.Error as error:
        raise Failed(f"The warehouse could not be published: {error}") from None
    # A client that had the old file open for writing may have left a log, which must not meet the new one.
    Path(f"{census.database}.wal").unlink(missing_ok=True)
    put_in_place(aside, census.database)


def _copy(connection: duckdb.DuckDBPyConnection, name: str, description: str, columns: dict[str, str]) -> None:
    table = f"published.main.{identifier(name)}"
    connection.execute(f"create table {table} as from census.main.{identifier(name)}")
    if description:
        connection.execute(f"comment on table {table} is {literal(description.strip())}")
    for column, *_ in connection.execute(f"describe {table}").fetchall():
        if columns.get(column):
            connection.execute(f"comment on column {table}.{identifier(column)} is {literal(columns[column].strip())}")


def open_published(census: Census) -> duckdb.DuckDBPyConnection:
    census.options()  # refuses a newer format
    if not census.database.exists():
        raise Refused(
            f"{census.shown} holds no warehouse. Run `{census.command('build' if census.exists else 'crawl')}`."
        )
    try:
        return connect(census.database, read_only=True, temp_directory=str(census.cache / "spill"))
    except duckdb.Error as error:
        raise Failed(
            f"Cannot open {census.shown / 'census.duckdb'}. If a SQL client holds it for writing, close it or "
            f"open it read-only. ({str(error).splitlines()[0]})"
        ) from None
