"""What runs in each worker process: a batch of records in, a landed part and its record counts out."""

import atexit
import pickle
import secrets
from collections import Counter
from pathlib import Path

from webcensus.archives.batches import RowGroup, Segment
from webcensus.archives.captures import NoCapture
from webcensus.archives.censuses import captures_in
from webcensus.archives.filters import Filters
from webcensus.archives.items import capture_of
from webcensus.archives.readers.columnar import Unreadable, entries_in
from webcensus.archives.readers.indexes import Entry
from webcensus.archives.readers.records import IndexLine, Record, Skip, Skipped
from webcensus.archives.record_counts import IMPORTED, RecordCounts, Stretch
from webcensus.pipelines.isolation import IsolatedReader
from webcensus.store.parts import ROW_GROUP_BYTES, PartWriter
from webcensus.store.rows import Capture
from webcensus.web import limits

_QUICK_BYTES = 768 * 1024  # the worst markup of this size keeps to the time limit, and no crawl waits here


class Worker:
    def __init__(self, raw: Path, run_id: str, filters: Filters) -> None:
        self._run_id, self._filters = run_id, filters
        owner = f"{run_id}-{secrets.token_hex(3)}"
        self._writers = {table: PartWriter(raw / table, owner) for table in ("captures", "probes")}
        self._reader = IsolatedReader(limits.PARSE_SECONDS, _QUICK_BYTES)
        atexit.register(self._reader.close)
        self._held: list[Capture] = []
        self._weight = 0

    def work_on(self, batch: list[Segment]) -> list[Stretch]:
        stretches = [Stretch(each.progress, each.records_read, each.is_last, self._counts_of(each)) for each in batch]
        self._land()
        return stretches

    def _counts_of(self, segment: Segment) -> RecordCounts:
        counts = RecordCounts()
        for item in segment.items:
            if isinstance(item, Skipped):
                counts.skip(item)
            elif not isinstance(item, RowGroup):
                self._take(item, item.offset, segment, counts)
            elif item.is_index:
                self._take_index(item, segment, counts)
            else:
                self._writers[item.table].land_table(captures_in(item, segment.sha256, self._filters, counts))
        return counts

    def _take_index(self, group: RowGroup, segment: Segment, counts: RecordCounts) -> None:
        left = group.rows
        try:
            for entry in entries_in(group.path, group.number, self._filters.within):
                left -= 1
                self._take(entry, group.offset, segment, counts)
        except Unreadable:
            counts.skip(Skipped(Skip.DAMAGED, group.offset, "its row group cannot be read", left))
        else:
            counts.fates += Counter({Skip.OUTSIDE_SUFFIX: left})

    def _take(self, item: Record | IndexLine | Entry, offset: int, segment: Segment, counts: RecordCounts) -> None:
        try:
            self._hold(capture_of(item, segment.file, self._filters, self._reader), segment)
            counts.fates[IMPORTED] += 1
        except NoCapture as no:
            counts.skip(Skipped(no.reason, offset, no.detail))

    def _hold(self, capture: Capture, segment: Segment) -> None:
        capture.name(capture.capture_id, self._run_id, None)
        capture.headers, capture.imported_from = {}, (segment.sha256,)
        self._held.append(capture)
        self._weight += capture.weight
        if self._weight >= 3 * ROW_GROUP_BYTES:  # packed bodies and links can make a batch far heavier than it came
            self._land()

    def _land(self) -> None:
        self._writers["captures"].land(self._held)
        self._held, self._weight = [], 0


_worker: Worker


def start(raw: Path, run_id: str, filters: Filters) -> None:
    global _worker
    _worker = Worker(raw, run_id, filters)


def work_on(batch_file: Path) -> list[Stretch]:
    with batch_file.open("rb") as file:
        return _worker.work_on(pickle.load(file))
