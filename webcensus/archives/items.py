"""Whatever a reader yields, as a capture."""

from webcensus.archives.captures import capture_of_entry, capture_of_line, capture_of_record
from webcensus.archives.derived import capture_of_wat, capture_of_wet
from webcensus.archives.filters import Filters
from webcensus.archives.readers.indexes import Entry
from webcensus.archives.readers.records import IndexLine, Record
from webcensus.archives.readers.summaries import WAT, WET
from webcensus.pipelines.isolation import IsolatedReader
from webcensus.store.rows import Capture


def capture_of(item: Record | IndexLine | Entry, file: str, filters: Filters, reader: IsolatedReader) -> Capture:
    """`file` names the one that is being read. Raises NoCapture."""
    if not isinstance(item, Record):
        return capture_of_line(item, filters) if isinstance(item, IndexLine) else capture_of_entry(item, filters)
    kind = item.fields["warc-type"].lower()
    if kind in (WAT, WET):
        return capture_of_wat(item, filters, reader) if kind == WAT else capture_of_wet(item, filters)
    capture = capture_of_record(item, filters, reader)
    capture.archive_file, capture.archive_offset = file, item.offset if item.is_at_offset else None
    return capture
