"""Copy the published tables into PostgreSQL, with their types and comments. `postgres_swap.sql` puts them in place."""

import json
import re
from contextlib import suppress
from importlib.resources import files
from typing import Any
from urllib.parse import unquote

import duckdb
from adbc_driver_postgresql import dbapi

from webcensus.errors import Failed, Refused
from webcensus.report.exports.selection import Table, selected_tables
from webcensus.report.options import ExportOptions
from webcensus.store.census import Census
from webcensus.store.publish import open_published
from webcensus.store.sql import identifier

_SCHEMA_NAME = re.compile(r"(?!pg_)[a-z_][a-z0-9_]{0,49}")
# Anything else between the password and the host would be taken for a host or a database, and sent there.
_URL = re.compile(r"postgres(?:ql)?://(?:[^:@/?\s]*(?::(?P<password>[^@/\s]*))?@)?[^@\s]*")
_MARK = "Written by webcensus export, which replaces it whole. Its tables: "
_ROWS_AT_ONCE = 2048

# DuckDB's type: what it is sent as, and its type there. All others are text.
_TYPES = {
    r"BOOLEAN": ("boolean", "boolean"),
    r"U?TINYINT|U?SMALLINT|INTEGER": ("integer", "integer"),
    r"UINTEGER|BIGINT": ("bigint", "bigint"),
    r"FLOAT|DOUBLE": ("double", "double precision"),
    r"UBIGINT|U?HUGEINT": ("decimal(38, 0)", "numeric"),
    r"DECIMAL\(\d+,\d+\)": ("", "numeric"),
    r"DATE": ("date", "date"),
    r"TIMESTAMP(_\w+)?": ("timestamp", "timestamp"),
    r"TIMESTAMP WITH TIME ZONE": ("timestamptz", "timestamptz"),
    r"BLOB": ("blob", "bytea"),
}


def export_to_postgres(census: Census, options: ExportOptions) -> int:
    """Returns the number of tables."""
    schema, url = options.into_schema, _URL.fullmatch(options.to)
    if not url:
        raise Refused(
            "--to takes a URL such as postgresql://user@host/database. Give the password in PGPASSWORD or ~/.pgpass, "
            "or else write its @, / and spaces as %40, %2F and %20."
        )
    if not _SCHEMA_NAME.fullmatch(schema):
        raise Refused("--into-schema takes up to 50 small letters, digits and underscores.")
    with open_published(census) as warehouse:
        tables = selected_tables(warehouse, options)
        try:
            with dbapi.connect(options.to) as server, server.cursor() as cursor:
                cursor.executescript(
                    f"set webcensus.schema = '{schema}'; select pg_advisory_lock(hashtext('{schema}'))"
                )
                _drop_retired(server, cursor, schema)
                _check_is_ours(cursor, schema)
                _fill(cursor, f"{schema}__new", warehouse, tables)
                cursor.executescript(files(__package__).joinpath("postgres_swap.sql").read_text("utf-8"))
                server.commit()
                _drop_retired(server, cursor, schema)
        except dbapi.Error as error:
            raise Failed(f"PostgreSQL says: {_without_passwords(str(error), url)}") from None
    return len(tables)


def _without_passwords(message: str, url: re.Match[str]) -> str:
    for password in filter(None, [url["password"], *re.findall(r"password=([^&]*)", url.string)]):
        message = message.replace(password, "***").replace(unquote(password), "***")
    return re.sub(r"(?s)^.*ERROR: +|^[A-Z_]+: |\[libpq\] |\nCONTEXT:.*", "", message).strip()


def _check_is_ours(cursor: Any, schema: str) -> list[str] | None:
    """The tables of an earlier export. None if there is no such schema."""
    cursor.execute(
        """
        select coalesce(obj_description(space.oid, 'pg_namespace'), ''), array(
            select coalesce(relname::text, pg_describe_object(classid, objid, 0))
            from pg_depend left join pg_class on classid = 'pg_class'::regclass and objid = pg_class.oid
            where refclassid = 'pg_namespace'::regclass and refobjid = space.oid and deptype = 'n'
        )
        from pg_namespace as space where nspname = $1
        """,
        [schema],
    )
    for comment, held in cursor.fetchall():
        ours: list[str] = []
        with suppress(ValueError):
            ours = json.loads(comment.removeprefix(_MARK)) if comment.startswith(_MARK) else []
        if others := sorted(set(held) - set(ours)):
            raise Refused(
                f"The schema {schema} holds {', '.join(others[:5])}, which no export made, and an export replaces it "
                "whole. Move that to another schema, or name another with --into-schema."
            )
        return list(held)
    return None


def _drop_retired(server: Any, cursor: Any, schema: str) -> None:
    """One table at a time, so that it waits for readers and never deadlocks with one."""
    retired = f"{schema}__old"
    if (tables := _check_is_ours(cursor, retired)) is not None:
        for statement in (*(f"table {retired}.{identifier(name)}" for name in tables), f"schema {retired}"):
            cursor.execute(f"drop {statement}")
            server.commit()


def _fill(cursor: Any, schema: str, warehouse: duckdb.DuckDBPyConnection, tables: list[Table]) -> None:
    cursor.execute(f"create schema {schema}")
    _comment(cursor, f"schema {schema}", _MARK + json.dumps([table.name for table in tables]))
    comments = warehouse.execute("""
        select table_name, null, comment from duckdb_tables() union all
        select view_name, null, comment from duckdb_views() where not internal union all
        select table_name, column_name, comment from duckdb_columns() where not internal
    """).fetchall()
    said = {(table, column): comment for table, column, comment in comments}
    for table in tables:
        name = f"{schema}.{identifier(table.name)}"
        columns = {identifier(column): _converted(identifier(column), kind) for column, kind in table.columns.items()}
        cursor.execute(f"create table {name} ({', '.join(f'{each} {kind}' for each, (_, kind) in columns.items())})")
        _comment(cursor, f"table {name}", said.get((table.name, None)))
        for column in table.columns:
            _comment(cursor, f"column {name}.{identifier(column)}", said.get((table.name, column)))
        values = ", ".join(f"{value} as {column}" for column, (value, _) in columns.items())
        rows = warehouse.sql(f"select {values} from ({table.rows})").to_arrow_reader(_ROWS_AT_ONCE)
        cursor.adbc_ingest(table.name, rows, mode="append", db_schema_name=schema)
        cursor.execute(f"analyze {name}")


def _converted(column: str, kind: str) -> tuple[str, str]:
    """The value to send, and its type in PostgreSQL, whose text cannot hold the character 0."""
    for pattern, (sent, stored) in _TYPES.items():
        if re.fullmatch(pattern, kind):
            return f"{column}::{sent or kind}", stored
    text = f"to_json({column})" if kind.endswith(("]", ")")) else column
    return f"replace({text}::varchar, chr(0), chr(65533))", "text"


def _comment(cursor: Any, target: str, text: str | None) -> None:
    if text:
        escaped = text.replace("\\", "\\\\").replace("'", "''")
        cursor.execute(f"comment on {target} is E'{escaped}'")
