"""Export the published tables as files."""

from pathlib import Path

import duckdb

from webcensus.errors import Failed, Refused
from webcensus.formatting import FORMULA
from webcensus.store.census import Census
from webcensus.store.files import written_whole
from webcensus.store.publish import open_published
from webcensus.store.sql import identifier, literal

# Excel reads UTF-8 only after a byte order mark.
_BYTE_ORDER_MARK = "\ufeff"


def export_tables(census: Census, folder: Path, kind: str, *, with_text: bool) -> int:
    """One file a table. Returns how many."""
    with open_published(census) as warehouse:
        if folder.is_file():
            raise Refused(f"{folder} is a file. Tables are written into a folder.")
        # sites.csv would be read back as the user's own, and anything in raw/ as landed data.
        if folder.resolve() == census.path or folder.resolve().is_relative_to(census.raw) or Census(folder).exists:
            raise Refused(f"{folder} holds a census's own files. Export to another folder.")
        folder.mkdir(parents=True, exist_ok=True)
        tables = [name for (name,) in warehouse.execute("show tables").fetchall()]
        for table in tables:
            columns = {
                name: sql_type for name, sql_type, *_ in warehouse.execute(f"describe {identifier(table)}").fetchall()
            }
            if table == "pages" and not with_text:
                del columns["text"]
            chosen, options = ", ".join(map(identifier, columns)), "format parquet, compression zstd"
            if kind == "csv":
                is_empty = not warehouse.execute(f"select 1 from {identifier(table)} limit 1").fetchall()
                chosen, options = _for_spreadsheets(columns), _csv_options(columns, is_empty)
            with written_whole(folder / f"{table}.{kind}") as aside:
                try:
                    warehouse.execute(
                        f"copy (select {chosen} from {identifier(table)}) to {literal(str(aside))} ({options})"
                    )
                except duckdb.Error as error:
                    raise Failed(f"Cannot export {table}: {error}") from None
    return len(tables)


def _for_spreadsheets(columns: dict[str, str]) -> str:
    return ", ".join(
        rf"regexp_replace({identifier(name)}, {literal(FORMULA)}, '''\1') as {identifier(name)}"
        if sql_type == "VARCHAR"
        else identifier(name)
        for name, sql_type in columns.items()
    )


def _csv_options(columns: dict[str, str], is_empty: bool) -> str:
    """All text is quoted, because spreadsheets may also start a cell, and so a formula, at a semicolon or a tab."""
    # DuckDB's own header would have the byte order mark inside the quotes.
    names = ",".join(name if name.isidentifier() else identifier(name) for name in columns)
    header = _BYTE_ORDER_MARK + names + "\n" * (not is_empty)
    texts = ", ".join(identifier(name) for name, sql_type in columns.items() if "VARCHAR" in sql_type)
    return f"format csv, header false, prefix {literal(header)}, suffix '\n'" + f", force_quote ({texts})" * bool(texts)
