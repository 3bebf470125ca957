"""Export the captures as CDX: the UK Web Archive's crawled-URL index, which pywb can replay from."""

from itertools import groupby
from operator import itemgetter
from pathlib import Path
from urllib.parse import quote

import duckdb
import pyarrow as pa

from webcensus.store.files import written_whole
from webcensus.store.sql import Row, records
from webcensus.web.surt import surt_of

_LEGEND = " CDX N b a m s k r V g\n"  # its space sorts it before every key
_PRINTABLE = "".join(map(chr, range(33, 127)))
_LINES = pa.schema({"year": pa.int32(), "line": pa.string()})
# Answers of the census's own: those to checks and samples belong to no period.
_CAPTURES = """
    select
        url, fetched_at, media_type, status, digest, redirect_to, archive_offset, archive_file,
        is_revisit or outcome = 'not_modified' as is_revisit
    from fetches
    where period is not null and is_requested
        and (status is not null or outcome in ('ok', 'unresolved_revisit') or archive_file is not null)
"""


def write_cdx(warehouse: duckdb.DuckDBPyConnection, folder: Path) -> dict[Path, int]:
    """A file a year, such as `2008.cdx`, sorted by bytes. Returns the number of captures in each."""
    folder.mkdir(parents=True, exist_ok=True)
    written = {}
    with warehouse.cursor() as source:
        batches = source.sql(_CAPTURES).to_arrow_reader(10_000)
        warehouse.register("cdx_lines", pa.RecordBatchReader.from_batches(_LINES, map(_lines_of, batches)))
        for year, rows in groupby(records(warehouse, "from cdx_lines order by year, line"), itemgetter("year")):
            path = folder / f"{year}.cdx"
            with written_whole(path) as aside, aside.open("w", encoding="ascii", newline="") as file:
                file.write(_LEGEND)
                written[path] = sum(bool(file.write(row["line"])) for row in rows)
        warehouse.unregister("cdx_lines")
    return written


def _lines_of(batch: pa.RecordBatch) -> pa.RecordBatch:
    rows = batch.to_pylist()
    return pa.record_batch([[row["fetched_at"].year for row in rows], list(map(_line_of, rows))], _LINES)


def _line_of(row: Row) -> str:
    answer = ("warc/revisit", None) if row["is_revisit"] else (row["media_type"] or "unk", row["status"])
    place = (row["archive_offset"], row["archive_file"])
    fields = (surt_of(row["url"]), f"{row['fetched_at']:%Y%m%d%H%M%S}", row["url"], *answer, row["digest"])
    return " ".join(map(_field, (*fields, row["redirect_to"], *place))) + "\n"


def _field(value: object) -> str:
    return "-" if value in (None, "") else quote(str(value), _PRINTABLE)
