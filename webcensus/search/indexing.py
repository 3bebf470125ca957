"""Derive the search index from a warehouse."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import duckdb
from tantivy import Document

from webcensus.errors import Failed
from webcensus.search.index_folder import make_current, new_folder, new_index, remove_others
from webcensus.search.queries import address_of, names_of, title_key
from webcensus.store.census import Census
from webcensus.store.sql import connect
from webcensus.web.terms import indexable

STORED_CHARACTERS = 100_000  # of each page, for snippets; all of it is indexed
_SQL_MEMORY = "700MB"
_WRITER_BYTES = 500_000_000  # each time it fills there is one more segment, and eight segments must be merged
_PAGES_A_QUERY, _PAGES_A_BATCH = 20_000, 200

_ENTRIES = """
    with copied as (
        select
            entry, any_value(digest) as digest,
            list([url, site, is_from_live_search::varchar, is_copy::varchar]) as copies
        from copies where entry >= {0} and entry < {1} group by entry
    ),
    cited as (select entry, list(anchor) as anchors from anchors where entry >= {0} and entry < {1} group by entry)
    select entry, digest, copies, anchors from copied left join cited using (entry)
"""
_TEXTS = "select rowid as entry, title, text from pages where rowid >= {0} and rowid < {1}"


@contextmanager
def indexed(census: Census, database: Path) -> Iterator[None]:
    """Indexes `database` aside. The new index takes over when the block ends, so publish the warehouse in it."""
    folder = new_folder(census)
    remove_others(census)
    census.cache.mkdir(exist_ok=True)
    try:
        _write(database, folder, census.cache / "index-spill")
        yield
        make_current(census, folder)
    finally:
        remove_others(census)


def _write(database: Path, folder: Path, spill: Path) -> None:
    try:
        with connect(database, read_only=True, memory_limit=_SQL_MEMORY, temp_directory=str(spill)) as warehouse:
            # Each thread needs memory of its own, and the index is written by one anyway.
            warehouse.execute("set threads = 2")
            warehouse.execute(files(__package__).joinpath("indexing.sql").read_text())
            writer = new_index(folder).writer(_WRITER_BYTES, num_threads=1)
            for entry in _entries(warehouse):
                writer.add_document(_document(**entry))
        writer.commit()
        writer.wait_merging_threads()
    except (duckdb.Error, ValueError) as error:  # tantivy raises ValueError for a full disk
        raise Failed(f"The search index could not be written, and nothing was published: {error}") from None


def _entries(warehouse: duckdb.DuckDBPyConnection) -> Iterator[dict[str, Any]]:
    """A range of rows at a time, because DuckDB keeps lists in memory."""
    [(last,)] = warehouse.execute("select coalesce(max(entry), -1) from copies").fetchall()
    for first in range(0, last + 1, _PAGES_A_QUERY):
        bounds = first, first + _PAGES_A_QUERY
        wanted = {row.pop("entry"): row for row in warehouse.sql(_ENTRIES.format(*bounds)).to_arrow_table().to_pylist()}
        for batch in warehouse.sql(_TEXTS.format(*bounds)).to_arrow_reader(_PAGES_A_BATCH):
            for row in batch.to_pylist():
                if entry := wanted.get(row.pop("entry")):
                    yield entry | row


def _document(
    title: str | None, text: str | None, digest: str, copies: list[list[str]], anchors: list[str] | None
) -> Document:
    counted_first = sorted(copies, key=lambda copy: (copy[3] == "true", len(copy[0]), copy))
    places = [(url, site, is_live == "true") for url, site, is_live, _ in counted_first]
    shortest = places[0][0]
    document = Document()
    document.add_text("title", indexable(title or ""))
    document.add_text("title_key", title_key(title or ""))
    # A page known only from an archive's index has nothing but its URL to be found by.
    document.add_text("body", indexable(text or ("" if title else unquote(address_of(shortest)))))
    for anchor in sorted(anchors or ()):
        document.add_text("anchors", indexable(anchor))
    for name in {name for url, site, _ in places for name in names_of(url, site)}:
        document.add_text("names", name)
    for url, *_ in places:
        document.add_text("addresses", address_of(url))
    document.add_text("digest", digest)
    document.add_unsigned("url_length", len(shortest))
    document.add_bytes("about", json.dumps([title, places]).encode())
    document.add_bytes("text", (text or "")[:STORED_CHARACTERS].encode())
    return document
