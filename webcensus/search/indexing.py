"""Derive the search index from a warehouse."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

import duckdb

from webcensus.errors import Failed
from webcensus.search.entries import EntryMaker
from webcensus.search.index_folder import (
    Contents,
    current_folder,
    is_made_from,
    make_current,
    new_folder,
    new_index,
    note_made_from,
    remove_others,
)
from webcensus.store.census import Census
from webcensus.store.sql import connect

# The last two stand for `fetches` without its probes, to which every `rot` adds.
INDEXED_TABLES = (
    "pages", "links", "urls", "documents", "stored_versions", "pages_by_period", "periods",
    "int_captures", "int_versions",
)  # fmt: skip
_SQL_MEMORY = "700MB"
_WRITER_BYTES = 500_000_000  # each time it fills there is one more segment, and eight segments must be merged
_PAGES_A_QUERY, _PAGES_A_BATCH = 20_000, 200

# An entry is numbered by the table that holds its text, and by its row there.
_ROWS_A_SOURCE = 10**12
_SOURCES = (
    "language, detected_language, null as document_format from pages",
    "language, detected_language, null as document_format from stored_versions",
    "null as language, detected_language, format as document_format from documents",
)
_TEXTS = "select rowid as row, title, text, {0} where rowid >= {1} and rowid < {2}"
# A copy is passed as JSON, which Python reads several times as fast as it does Arrow's nested lists.
_ENTRIES = """
    with captured as (
        select copy_number, list(moment order by moment) as moments from moments
        where entry >= {0} and entry < {1} group by copy_number
    ),
    counted as (
        select copy_number, list(period) as periods from counted_in
        where entry >= {0} and entry < {1} group by copy_number
    ),
    copied as (
        select
            entry, any_value(digest) as digest,
            to_json(list(json_array(
                url, site, standing, is_copy, is_from_live_search, moments, coalesce(periods, [])
            )))::varchar as copies
        from copies inner join captured using (copy_number) left join counted using (copy_number)
        where entry >= {0} and entry < {1} group by entry
    ),
    cited as (select entry, list(anchor) as anchors from anchors where entry >= {0} and entry < {1} group by entry)
    select entry, digest, copies, anchors from copied left join cited using (entry)
"""
_PERIODS = "select period, started_at::varchar, ended_at::varchar from periods order by period_number"
_MAIN_LANGUAGE = "select detected_language from pages group by all order by count(detected_language) desc, 1 limit 1"


@contextmanager
def indexed(census: Census, database: Path, stamp: str = "") -> Iterator[None]:
    """Indexes `database` aside. The new index takes over when the block ends, so publish the warehouse in it.

    `stamp` stands for the rows of `INDEXED_TABLES`. If the current index was made from the same, it stays.
    """
    if stamp and is_made_from(current_folder(census), stamp):
        yield
        return
    folder = new_folder(census)
    remove_others(census)
    try:
        _write(database, folder, census.cache / "index-spill")
        note_made_from(folder, stamp)
        yield
        make_current(census, folder)
    finally:
        remove_others(census)


def _write(database: Path, folder: Path, spill: Path) -> None:
    try:
        with connect(database, read_only=True, memory_limit=_SQL_MEMORY, temp_directory=str(spill)) as warehouse:
            # Each thread needs memory of its own, and the index is written by one anyway.
            warehouse.execute("set threads = 2")
            warehouse.execute(f"set variable rows_a_source = {_ROWS_A_SOURCE}")
            warehouse.execute(files(__package__).joinpath("indexing.sql").read_text())
            periods = {period: span for period, *span in warehouse.execute(_PERIODS).fetchall()}
            [(main_language,)] = warehouse.execute(_MAIN_LANGUAGE).fetchall() or [(None,)]
            maker = EntryMaker(main_language)
            writer = new_index(folder).writer(_WRITER_BYTES, num_threads=1)
            for entry in _entries(warehouse):
                writer.add_document(maker.document(**entry))
        writer.commit()
        writer.wait_merging_threads()
        Contents(sorted(maker.languages), periods).write(folder)
    except (duckdb.Error, OSError, ValueError) as error:  # tantivy raises ValueError for a full disk
        raise Failed(f"The search index could not be written, and nothing was published: {error}") from None


def _entries(warehouse: duckdb.DuckDBPyConnection) -> Iterator[dict[str, Any]]:
    """A range of rows at a time, because DuckDB keeps lists in memory."""
    ranges = f"select distinct entry - entry % {_PAGES_A_QUERY} from copies order by all"
    for (first,) in warehouse.execute(ranges).fetchall():
        found = warehouse.sql(_ENTRIES.format(first, first + _PAGES_A_QUERY)).to_arrow_table()
        wanted = {row.pop("entry"): row for row in found.to_pylist()}
        source, first_row = divmod(first, _ROWS_A_SOURCE)
        texts = _TEXTS.format(_SOURCES[source], first_row, first_row + _PAGES_A_QUERY)
        for batch in warehouse.sql(texts).to_arrow_reader(_PAGES_A_BATCH):
            for row in batch.to_pylist():
                if entry := wanted.get(source * _ROWS_A_SOURCE + row.pop("row")):
                    yield entry | row
