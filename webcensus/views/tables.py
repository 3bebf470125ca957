"""Export the published tables as files."""

from pathlib import Path

import duckdb

from webcensus.errors import Failed, Refused
from webcensus.store.census import Census
from webcensus.store.files import written_whole
from webcensus.store.publish import open_published
from webcensus.store.sql import identifier, literal

# A spreadsheet runs a cell that starts like this, and Excel reads UTF-8 only after a byte order mark.
_FORMULA = r"^(\s*[=+\-@＝＋－＠]|[\t\r])"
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
            chosen = _for_spreadsheets(columns) if kind == "csv" else ", ".join(map(identifier, columns))
            options = "format csv, header" if kind == "csv" else "format parquet, compression zstd"
            with written_whole(folder / f"{table}.{kind}") as aside:
                try:
                    warehouse.execute(
                        f"copy (select {chosen} from {identifier(table)}) to {literal(str(aside))} ({options})"
                    )
                except duckdb.Error as error:
                    raise Failed(f"Cannot export {table}: {error}") from None
    return len(tables)


def _for_spreadsheets(columns: dict[str, str]) -> str:
    chosen = []
    for position, (name, sql_type) in enumerate(columns.items()):
        value = identifier(name)
        if sql_type == "VARCHAR":
            value = rf"regexp_replace({value}, {literal(_FORMULA)}, '''\1')"
        chosen.append(f"{value} as {identifier(_BYTE_ORDER_MARK * (position == 0) + name)}")
    return ", ".join(chosen)
