"""Export the published tables as files."""

from pathlib import Path
from typing import NamedTuple

import duckdb

from webcensus.errors import Failed, Refused
from webcensus.findings.report import MOST_PRESSING_FIRST
from webcensus.formatting import FORMULA
from webcensus.report.exports import owners
from webcensus.report.exports.selection import selected_tables
from webcensus.report.options import ExportOptions
from webcensus.store.census import Census
from webcensus.store.files import written_whole
from webcensus.store.publish import open_published
from webcensus.store.sql import identifier, literal

# Excel reads UTF-8 only after a byte order mark.
_BYTE_ORDER_MARK = "\ufeff"
_OF_FAULTS = ("findings", "finding_pages", "broken_links")
_ORDERS = {"findings": f" order by {MOST_PRESSING_FIRST}"}


class Written(NamedTuple):
    tables: int
    folders: int
    place: Path | str  # the file, if there is only one
    warnings: list[str]


def export_tables(census: Census, options: ExportOptions) -> Written:
    """One file a table, in one folder or in one for each value of a label."""
    top, files = Path(options.to), []
    with open_published(census) as warehouse:
        tables = selected_tables(warehouse, options)
        names = owners.share_out(warehouse, options.by) if options.by else {0: ""}
        folders = {number: top / name for number, name in names.items()}
        for folder in (top, *folders.values()):
            check_is_free(census, folder)
        for table in tables:
            try:
                if options.by:
                    owners.sort_into_folders(warehouse, table)
                for number, folder in folders.items():
                    rows = owners.rows_of(number) if options.by else table.rows
                    files.append(folder / f"{table.name}.{options.format}")
                    write_rows(warehouse, rows + _ORDERS.get(table.name, ""), table.columns, files[-1])
            except duckdb.Error as error:
                raise Failed(f"Cannot export {table.name}: {error}") from None
        warnings = list(owners.former_folders(top, files)) if options.by else []
        if options.by and any(table.name in _OF_FAULTS for table in tables):
            warnings += owners.unread_sites(warehouse)
    return Written(len(tables), len(folders), files[0] if len(files) == 1 else options.to, warnings)


def check_is_free(census: Census, folder: Path) -> None:
    if folder.is_file():
        raise Refused(f"{folder} is a file. Tables are written into a folder.")
    # sites.csv would be read back as the user's own, and anything in raw/ as landed data.
    if folder.resolve() == census.path or folder.resolve().is_relative_to(census.raw) or Census(folder).exists:
        raise Refused(f"{folder} holds a census's own files. Export to another folder.")


def write_rows(warehouse: duckdb.DuckDBPyConnection, rows: str, columns: dict[str, str], path: Path) -> None:
    options = "format parquet, compression zstd"
    if path.suffix == ".csv":
        is_empty = not warehouse.execute(f"select 1 from ({rows}) limit 1").fetchall()
        rows, options = f"select {_for_spreadsheets(columns)} from ({rows})", _csv_options(columns, is_empty)
    path.parent.mkdir(parents=True, exist_ok=True)
    with written_whole(path) as aside:
        warehouse.execute(f"copy ({rows}) to {literal(str(aside))} ({options})")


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
