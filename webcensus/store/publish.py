"""Put a finished warehouse in the place of the last one."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb

from webcensus.errors import Failed, Refused
from webcensus.store.build import Build
from webcensus.store.census import Census
from webcensus.store.files import put_in_place
from webcensus.store.labels import with_labels
from webcensus.store.sql import connect, identifier, literal

OLDEST_READER = "v1.2.0"  # BI tools ship DuckDB 1.x drivers
_MEMORY = "1GB"  # the search index is written at the same time


@contextmanager
def copying(build: Build) -> Iterator[Callable[[], Path]]:
    """Copies the tables of schema `main`, with their descriptions, while the block does other work.

    Yields a function that waits for the finished file.
    """
    aside, descriptions, views = build.folder / "published.duckdb", build.descriptions(), build.views()
    with _failing_plainly():
        connection = connect(aside, storage_compatibility_version=OLDEST_READER, memory_limit=_MEMORY, threads="2")
        connection.execute(f"attach {literal(str(build.database))} as census (read_only)")
        names = [name for (name,) in connection.execute("show tables from census.main").fetchall()]
    with connection, ThreadPoolExecutor(1) as thread:
        steps = [
            thread.submit(_copy, connection, name, views.get(name), *descriptions.get(name, ("", {})))
            for name in sorted(names, key=views.__contains__)
        ]
        steps.append(thread.submit(_close, connection))

        def finished() -> Path:
            with _failing_plainly():
                for step in steps:
                    step.result()
            return aside

        try:
            yield finished
        except BaseException:
            thread.shutdown(wait=False, cancel_futures=True)
            with suppress(duckdb.Error):  # it may be closed
                connection.interrupt()
            raise


def publish(census: Census, finished: Path) -> None:
    """A reader of the old file keeps it."""
    # A client that had the old file open for writing may have left a log, which must not meet the new one.
    Path(f"{census.database}.wal").unlink(missing_ok=True)
    put_in_place(finished, census.database)


@contextmanager
def _failing_plainly() -> Iterator[None]:
    try:
        yield
    except duckdb.Error as error:
        raise Failed(f"The warehouse could not be published: {error}") from None


def _copy(
    connection: duckdb.DuckDBPyConnection, name: str, view: str | None, description: str, columns: dict[str, str]
) -> None:
    table, kind = f"published.main.{identifier(name)}", "view" if view else "table"
    rows, labels = (view, {}) if view else with_labels(connection, "census.main", name)
    connection.execute(f"create {kind} {table} as {rows}")
    columns = columns | labels
    if description:
        connection.execute(f"comment on {kind} {table} is {literal(description.strip())}")
    for column, *_ in connection.execute(f"describe {table}").fetchall():
        if columns.get(column):
            connection.execute(f"comment on column {table}.{identifier(column)} is {literal(columns[column].strip())}")


def _close(connection: duckdb.DuckDBPyConnection) -> None:
    connection.execute("checkpoint")  # closing does the same, but keeps a failure to itself
    connection.close()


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


def has_counted_pages(warehouse: duckdb.DuckDBPyConnection) -> bool:
    """One that an earlier version built does not say which pages count."""
    return "is_counted" in warehouse.table("pages").columns
