"""DuckDB connections that stay offline and within bounds."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import duckdb

from webcensus.web import actions, languages, machinery, shells, soft_errors, url_keys, verdicts, walls
from webcensus.web.documents import formats

Row = dict[str, Any]

MEMORY_LIMIT = "2GB"
THREADS = min(os.cpu_count() or 1, 4)  # each needs memory that cannot spill, so they must not grow with the machine


def connect(path: Path | None = None, *, read_only: bool = False, **config: str) -> duckdb.DuckDBPyConnection:
    """Unless `temp_directory` says otherwise, it spills beside `path`."""
    settings: dict[str, Any] = {"autoinstall_known_extensions": False, "memory_limit": MEMORY_LIMIT, "threads": THREADS}
    settings |= config
    if "temp_directory" in config:
        with suppress(OSError):  # DuckDB makes only the last folder of the path; a reader may not be allowed to
            Path(config["temp_directory"]).parent.mkdir(exist_ok=True)
    connection = duckdb.connect(str(path or ":memory:"), read_only=read_only, config=settings)
    connection.execute("set TimeZone = 'UTC'; set enable_progress_bar = false")
    return connection


def judgements() -> dict[str, str]:
    """The rules that SQL shares with Python: by name, the statement that makes a macro. Each uses only earlier ones."""
    macros = actions.MACROS | url_keys.MACROS | machinery.MACROS | soft_errors.MACROS | verdicts.MACROS
    macros |= formats.MACROS | languages.MACROS | shells.MACROS | walls.MACROS
    return {head.partition("(")[0]: f"create or replace macro {head} as {body}" for head, body in macros.items()}


def define_judgements(connection: duckdb.DuckDBPyConnection) -> None:
    for statement in judgements().values():
        connection.execute(statement)


def records(
    connection: duckdb.DuckDBPyConnection, query: str, *parameters: object, at_once: int = 10_000
) -> Iterator[Row]:
    """The rows of a query, a batch at a time. Finish with them before the next query."""
    for batch in connection.sql(query, params=parameters or None).to_arrow_reader(at_once):
        yield from batch.to_pylist()


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(text: str) -> str:
    """For the few statements that take no parameters."""
    return "'" + text.replace("'", "''") + "'"
