"""Read the sources in turn, and cut what is left of them into batches for the workers."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path

import pyarrow as pa

from webcensus.archives.readers.formats import Archive
from webcensus.archives.readers.records import Item, Record, Skip, Skipped
from webcensus.archives.record_counts import FileProgress
from webcensus.archives.sources import Part, recorded_name
from webcensus.store.parts import ROW_GROUP_BYTES
from webcensus.store.rows import ROW_BYTES
from webcensus.store.s3 import Location


@dataclass(frozen=True, slots=True)
class RowGroup:
    path: Location
    number: int
    rows: int
    offset: int
    is_index: bool

    @property
    def table(self) -> str:
        return Path(str(self.path)).parent.name


@dataclass
class Segment:
    """Consecutive records of one source."""

    progress: int
    file: str
    sha256: str
    items: list[Item | RowGroup] = field(default_factory=list)
    records_read: int = 0  # in the source, by its end
    is_last: bool = False


_TOLD_BYTES = 256 * 1024
_Step = tuple[Item | RowGroup, int, int]  # an item, the records that it stands for, and its weight in memory


def batches_of(files: list[FileProgress], advance: Callable[[int], None]) -> Iterator[list[Segment]]:
    """`advance` is told of the bytes read. A batch may span files, so that small ones make no small parts."""
    batch: list[Segment] = []
    weight = 0
    for number, progress in enumerate(files):
        source, records_read = progress.source, progress.records_read
        begun = partial(Segment, number, recorded_name(source), progress.sha256)
        batch.append(begun(records_read=records_read))
        steps = _part_steps if isinstance(source, Part) else _archive_steps
        for item, records, item_weight in steps(source, records_read, advance):  # type: ignore[arg-type]
            records_read += records
            batch[-1].items.append(item)
            batch[-1].records_read = records_read
            weight += item_weight
            if weight >= ROW_GROUP_BYTES:
                yield batch
                batch, weight = [begun(records_read=records_read)], 0
        batch[-1].is_last = True
    yield batch


def _archive_steps(archive: Archive, done: int, advance: Callable[[int], None]) -> Iterator[_Step]:
    """Records that are done are only framed again, which costs little beside parsing them."""
    told = 0
    with archive.opened() as stream:
        for number, item in enumerate(archive.items(stream)):
            if stream.position > told + _TOLD_BYTES:
                advance(stream.position - told)
                told = stream.position
            if number >= done:
                yield item, 1, ROW_BYTES // 2 + (len(item.block) if isinstance(item, Record) else 0)
    advance(archive.size - told)


def _part_steps(part: Part, done: int, advance: Callable[[int], None]) -> Iterator[_Step]:
    try:
        metadata = part.metadata()
    except pa.ArrowException:
        yield from islice([(Skipped(Skip.DAMAGED, 0, "it is no Parquet part"), 1, ROW_BYTES)], done, None)
    else:
        is_index = part.format != "census"
        for number in range(metadata.num_row_groups):
            group = metadata.row_group(number)
            done -= group.num_rows
            if done < 0:
                offset = group.column(0).data_page_offset
                yield (
                    RowGroup(part.path, number, group.num_rows, offset, is_index),
                    group.num_rows,
                    group.total_byte_size,
                )
    advance(part.size)
