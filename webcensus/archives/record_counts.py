"""What became of each record of each imported file. These counts also say where to go on after a kill."""

import hashlib
from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from webcensus.archives.filters import Filters
from webcensus.archives.readers.records import Skip, Skipped
from webcensus.archives.sources import Source, recorded_name
from webcensus.store.census import Census
from webcensus.store.hashes import Mapper, hashes_of
from webcensus.store.history import history_of

IMPORTED = "imported"
CARRIED = "carried"  # by another census from a file, whose own counts come with it


@dataclass
class RecordCounts:
    """What became of a run of records."""

    fates: Counter[str] = field(default_factory=Counter)
    damages: list[Skipped] = field(default_factory=list)

    def skip(self, skipped: Skipped) -> None:
        self.fates[skipped.reason] += skipped.records
        if skipped.reason is Skip.DAMAGED:
            self.damages.append(skipped)

    def add(self, other: "RecordCounts") -> None:
        self.fates += other.fates
        self.damages += other.damages[: _KEPT_DAMAGES - len(self.damages)]


class Stretch(NamedTuple):
    """Records of one file that have been landed."""

    file: int  # its place among those of the import
    records_read: int  # in the file, by the stretch's end
    is_last: bool
    counts: RecordCounts


_KEPT_DAMAGES = 20  # for the terminal; raw/ holds them all


@dataclass(frozen=True, slots=True)
class ImportRow:
    """A row of `raw/imports`."""

    run_id: str
    file: str
    sha256: str
    filters: str
    format: str
    bytes: int
    records_read: int  # in the file so far
    is_last: bool
    reading: int  # rises when the file is read again from its start; only the last one counts
    fate: str
    records: int
    offset: int | None = None
    detail: str | None = None


@dataclass
class FileProgress:
    source: Source
    sha256: str
    filters: str
    records_read: int = 0
    is_finished: bool = False
    reading: int = 0
    counts: RecordCounts = field(default_factory=RecordCounts)

    def entries(self, run_id: str, stretch: Stretch) -> Iterator[ImportRow]:
        """Moves the file on, and gives the rows that say so."""
        _, records_read, is_last, counts = stretch
        self.records_read, self.is_finished = records_read, is_last
        self.counts.add(counts)
        source = self.source
        common = (
            run_id,
            recorded_name(source),
            self.sha256,
            self.filters,
            source.format,
            source.size,
            records_read,
            is_last,
            self.reading,
        )
        for fate, records in ({IMPORTED: 0} | counts.fates).items():
            if fate != Skip.DAMAGED:
                yield ImportRow(*common, fate, records)
        for damage in counts.damages:
            yield ImportRow(*common, Skip.DAMAGED, damage.records, damage.offset, damage.detail)


def progress_of(
    census: Census, sources: list[Source], filters: Filters, lost_runs: Container[str] = (), mapper: Mapper = map
) -> list[FileProgress]:
    """One for each distinct content, as far on as earlier runs brought it, unless one of them has lost a part."""
    paths = list(dict.fromkeys(source.path.resolve() for source in sources))
    digests = dict(zip(paths, hashes_of(census, paths, mapper).values(), strict=True))
    files: dict[str, FileProgress] = {}
    for source in sources:
        digest = digests[source.path.resolve()]
        digest = hashlib.sha256(repr((digest, source.members)).encode()).hexdigest() if source.members else digest
        files.setdefault(digest, FileProgress(source, digest, str(filters)))
    spoilt: dict[str, FileProgress] = {}
    with history_of(census) as history:
        for row in history.rows("import_entries"):
            progress = files.get(row["sha256"])
            if progress and row["filters"] == progress.filters:
                progress.records_read = max(progress.records_read, row["records_read"])
                progress.reading = row["reading"] or 0
                if row["run_id"] in lost_runs:
                    spoilt[progress.sha256] = FileProgress(
                        progress.source, progress.sha256, progress.filters, reading=progress.reading + 1
                    )
                progress.is_finished |= row["is_last"]
                damages = [Skipped(Skip.DAMAGED, row["offset"], row["detail"])] * (row["fate"] == Skip.DAMAGED)
                progress.counts.add(RecordCounts(Counter({row["fate"]: row["records"]}), damages))
    return list((files | spoilt).values())
