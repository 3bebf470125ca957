"""Run the steps that dbt has compiled, leaving out those whose inputs are as they were in the last build.

dbt takes ten times as long over a step as its SQL does in a small census, and cannot tell which inputs have changed.
"""

import json
import secrets
import shutil
import sys
import time
import traceback
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import duckdb

from webcensus.store.build import Work
from webcensus.store.files import write_text
from webcensus.store.freshness import stamp_of
from webcensus.store.plan import Step
from webcensus.store.sql import identifier, literal
from webcensus.warehouse.connection import configure
from webcensus.warehouse.lookups import LOOKUPS, stamp_of_the_settings, stamps_of_the_sources

_SEED_TYPES = "['boolean', 'integer', 'double', 'varchar']"
_LAST_ROWS = "rows_of_the_last_build"
_RELATIONS = """
    select format('"{}"."{}"."{}"', table_catalog, table_schema, replace(table_name, '"', '""')), table_type = 'VIEW'
    from information_schema.tables where table_catalog = current_database() and table_schema != 'raw_columns'
"""


def run_steps(steps: Sequence[Step], work: Work) -> list[str]:
    """Returns what went wrong.

    A step's stamp stands for its result: for a table's rows, and for all that a view reads. A table that comes out as
    it was keeps its stamp, so those after it do not run again. Stamps are kept only while the database matches them.
    """
    settings, results = stamp_of_the_settings(), stamps_of_the_sources()
    last = work.stamps() if work.database.exists() else {}
    work.stamps_file.unlink(missing_ok=True)
    if last.pop("settings", None) != [settings]:
        last = {}
        shutil.rmtree(work.folder, ignore_errors=True)
    work.folder.mkdir(exist_ok=True)
    stamps = {"settings": [settings]}
    failures: list[str] = []
    with duckdb.connect(str(work.database)) as connection:
        configure(connection)
        connection.execute("create schema if not exists main_work")
        held = dict(connection.execute(_RELATIONS).fetchall())
        for relation in held.keys() - {step.relation for step in steps}:
            connection.execute(f"drop {'view' if held[relation] else 'table'} {relation}")
        for step in steps:
            needs = [*step.needs, LOOKUPS] if step.kind == "python" else step.needs
            inputs = stamp_of(step.code, step.types, [results[name] for name in needs])
            last_inputs, last_result = last.get(step.id, ("", ""))
            # A Python model that reads no other is one that reads the census's files.
            if last_inputs == inputs and (step.needs or step.kind != "python"):
                stamps[step.id] = last[step.id]
            else:
                try:
                    stamps[step.id] = [inputs, _result_of(step, connection, last_result) or inputs]
                except _Failure as failure:
                    return [*failures, str(failure)]
            results[step.id] = stamps[step.id][1]
            if step.kind == "test" and results[step.id] != "0":
                failures.append(f"test {step.name}: {results[step.id]} of its rows break the rule")
        connection.execute("checkpoint")
    write_text(work.stamps_file, json.dumps(stamps))
    return failures


class _Failure(Exception):
    pass


def _result_of(step: Step, connection: duckdb.DuckDBPyConnection, last: str) -> str | None:
    """For a test, the number of rows that fail it. For a table, a new stamp unless its rows are those of the last."""
    began = time.monotonic()
    try:
        is_remade = bool(last) and step.kind not in ("test", "view")
        if is_remade:
            connection.execute(f"alter table {step.relation} rename to {_LAST_ROWS}")
        try:
            result = _run(step, connection)
        except duckdb.OutOfMemoryException:  # each thread needs memory that cannot spill
            [(threads,)] = connection.execute("select current_setting('threads')").fetchall()
            connection.execute("set global threads = 1")
            result = _run(step, connection)
            connection.execute(f"set global threads = {threads}")
        if is_remade:
            table = str(step.relation)
            before = f"{table.rpartition('.')[0]}.{_LAST_ROWS}"
            result = last if _are_alike(before, table, connection) else result
            connection.execute(f"drop table {before}")
    except Exception as error:
        traceback.print_exc()
        raise _Failure(f"{'test' if step.kind == 'test' else 'model'} {step.name}: {error}") from None
    print(f"{time.monotonic() - began:8.2f} s  {step.kind} {step.name}", file=sys.stderr)
    return result


def _run(step: Step, connection: duckdb.DuckDBPyConnection) -> str | None:
    if step.kind == "test":
        return str(connection.execute(f"select count(*) from ({step.code}\n)").fetchall()[0][0])
    if step.kind == "view":
        connection.execute(f"create or replace view {step.relation} as {_rows_of(step)}")
        return None
    connection.execute(f"drop table if exists {step.relation}")
    _create_table(step, connection)
    return secrets.token_hex(16)


def _are_alike(table: str, other: str, connection: duckdb.DuckDBPyConnection) -> bool:
    """The cheapest questions come first, since most tables that change do so in length."""
    columns = "select column_name, column_type from (describe {})"
    questions = columns, "select count(*) from {}", "select sum(hash(each_row)) from {} as each_row"
    return all(
        connection.execute(each.format(table)).fetchall() == connection.execute(each.format(other)).fetchall()
        for each in questions
    )


def _create_table(step: Step, connection: duckdb.DuckDBPyConnection) -> None:
    if step.kind != "python":
        connection.execute(f"create table {step.relation} as {_rows_of(step)}")
        return
    module: dict[str, Any] = {}
    exec(compile(step.code, step.name, "exec"), module)
    with closing(connection.cursor()) as session, closing(connection.cursor()) as writer:
        rows = module["model"](module["dbtObj"](lambda relation: session.sql(f"from {relation}")), session)
        # A relation may read its session's temporary tables. Other results may be read while they are written.
        writer = session if isinstance(rows, duckdb.DuckDBPyRelation) else writer
        writer.register("model_rows", rows)
        writer.execute(f"create table {step.relation} as from model_rows")


def _rows_of(step: Step) -> str:
    if step.kind == "seed":
        types = ", ".join(f"{literal(name)}: {literal(kind)}" for name, kind in step.types.items())
        options = f"header = true, auto_type_candidates = {_SEED_TYPES}" + f", types = {{{types}}}" * bool(types)
        return f"from read_csv({literal(str(Path(step.code)))}, {options})"
    # A contract gives the columns their order. That their types are as declared is left to the project's own tests.
    columns = ", ".join(f"{identifier(name)}::{kind} as {identifier(name)}" for name, kind in step.types.items())
    return f"select {columns} from ({step.code}\n)" if columns else step.code
