"""Put a finished warehouse in the place of the last one."""

import json
import shutil
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb

from webcensus.errors import Failed, Refused
from webcensus.store.build import Build
from webcensus.store.census import Census
from webcensus.store.files import put_in_place, write_text
from webcensus.store.labels import LABELLED, with_labels
from webcensus.store.plan import Step
from webcensus.store.sql import connect, identifier, literal

OLDEST_READER = "v1.2.0"  # BI tools ship DuckDB 1.x drivers
_LARGEST, _NOTED = {"pages", "links"}, "published.json"
_MEMORY = "1GB"  # the search index is written at the same time


@contextmanager
def copying(census: Census, build: Build) -> Iterator[Callable[[], Path]]:
    """Copies the tables of schema `main`, with their descriptions, while the block does other work.

    Yields a function that waits for the finished file.
    """
    aside = build.folder / "published.duckdb"
    with _failing_plainly():
        unchanged = _start_from_the_last(census, build, aside)
        connection = connect(aside, storage_compatibility_version=OLDEST_READER, memory_limit=_MEMORY, threads="2")
        for name, kind in connection.execute("select table_name, table_type from information_schema.tables").fetchall():
            if name not in unchanged:
                connection.execute(f"drop {kind.removeprefix('BASE')} {identifier(name)}")
        connection.execute(f"attach {literal(str(build.work.database))} as census (read_only)")
        names = {name for (name,) in connection.execute("show tables from census.main").fetchall()} - unchanged
    with connection, ThreadPoolExecutor(1) as thread:
        views = {name for name, step in build.published.items() if step.is_published_as_view}
        steps = [
            thread.submit(_copy, connection, name, build.published.get(name))
            for name in sorted(names, key=lambda name: (name in views, name))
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


def publish(census: Census, build: Build, finished: Path) -> None:
    """A reader of the old file keeps it."""
    # A client that had the old file open for writing may have left a log, which must not meet the new one.
    Path(f"{census.database}.wal").unlink(missing_ok=True)
    put_in_place(finished, census.database)
    with suppress(OSError):  # the next build can do without
        write_text(census.cache / _NOTED, json.dumps([_state_of(census.database), _stamps(build)]))


def _start_from_the_last(census: Census, build: Build, aside: Path) -> set[str]:
    """Copies the published file, if its largest tables still hold and nobody has written to it. Returns all that do."""
    with suppress(OSError, ValueError):
        state, last = json.loads((census.cache / _NOTED).read_bytes())
        unchanged = {name for name, stamp in _stamps(build).items() if last.get(name) == stamp}
        if unchanged >= _LARGEST and state == _state_of(census.database):
            shutil.copyfile(census.database, aside)
            if state == _state_of(census.database):
                return unchanged
    aside.unlink(missing_ok=True)
    return set()


def _stamps(build: Build) -> dict[str, str]:
    """Of the tables that are published just as they were built."""
    steps = (step for step in build.published.values() if not step.is_own and step.name not in LABELLED)
    return {step.name: build.stamp_of(step.name) for step in steps}


def _state_of(path: Path) -> list[int]:
    return [(stat := path.stat()).st_size, stat.st_mtime_ns]


@contextmanager
def _failing_plainly() -> Iterator[None]:
    try:
        yield
    except duckdb.Error as error:
        raise Failed(f"The warehouse could not be published: {error}") from None


def _copy(connection: duckdb.DuckDBPyConnection, name: str, step: Step | None) -> None:
    view = step.code if step and step.is_published_as_view else None
    description, columns = (step.description, step.descriptions) if step else ("", {})
    table, kind = f"published.main.{identifier(name)}", "view" if view else "table"
    rows, labels = (view, {}) if view else with_labels(connection, "census.main", name)
    connection.begin()
    connection.execute(f"create {kind} {table} as {rows}")
    columns = columns | labels
    if description:
        connection.execute(f"comment on {kind} {table} is {literal(description.strip())}")
    for column, *_ in connection.execute(f"describe {table}").fetchall():
        if columns.get(column):
            connection.execute(f"comment on column {table}.{identifier(column)} is {literal(columns[column].strip())}")
    connection.commit()


def _close(connection: duckdb.DuckDBPyConnection) -> None:
    connection.execute("checkpoint")  # closing does the same, but keeps a failure to itself
    connection.close()


def open_published(census: Census) -> duckdb.DuckDBPyConnection:
    census.options()  # refuses a newer format
    if not census.database.exists():
        if not census.exists:
            raise census.missing()
        raise Refused(f"{census.shown} holds no warehouse. Run `{census.command('build')}`.")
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
