"""Common Crawl's columnar index: Parquet, one row a capture."""

from collections.abc import Iterator
from functools import reduce
from typing import IO

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from webcensus.archives.readers.indexes import Entry
from webcensus.store.s3 import Location

PARQUET_START = b"PAR1"
# In the order of `Entry`. A query's result may have only the first two, and older crawls lack the redirect.
_COLUMNS = (
    "url", "fetch_time", "content_mime_type", "fetch_status", "content_digest", "fetch_redirect", "warc_filename",
    "warc_record_offset",
)  # fmt: skip
_BATCH_ROWS = 16_384


class Unreadable(Exception):
    pass


def is_columnar_index(file: IO[bytes]) -> bool:
    """Raises ArrowException if it is damaged."""
    return set(_COLUMNS[:2]) <= set(pq.read_schema(file).names)


def entries_in(path: Location, row_group: int, suffixes: tuple[str, ...] = ()) -> Iterator[Entry]:
    """Less those whose URLs hold none of the suffixes, which are most of a file."""
    try:
        yield from _entries(path, row_group, suffixes)
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise Unreadable from error


def _entries(path: Location, row_group: int, suffixes: tuple[str, ...]) -> Iterator[Entry]:
    with path.open("rb") as opened, pq.ParquetFile(opened) as file:
        held = [name for name in _COLUMNS if name in file.schema_arrow.names]
        for rows in file.iter_batches(_BATCH_ROWS, [row_group], held, use_threads=False):
            if suffixes:
                urls = rows["url"].cast(pa.string())
                rows = rows.filter(reduce(pc.or_, (pc.match_substring(urls, s, ignore_case=True) for s in suffixes)))
            columns = (_texts(rows[name]) if name in held else [None] * len(rows) for name in _COLUMNS)
            for url, date, *rest in zip(*columns, strict=True):
                yield Entry(url or "", date or "", *rest)


def _texts(column: pa.Array) -> list[str | None]:
    if pa.types.is_timestamp(column.type):
        column = column.cast(pa.timestamp("us"), safe=False)  # in UTC
    texts: list[str | None] = column.cast(pa.string()).to_pylist()
    return texts
