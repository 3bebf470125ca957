"""Write the immutable Parquet parts of `raw/`."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import reduce
from itertools import accumulate, count
from operator import attrgetter, iadd
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from webcensus.store.files import written_whole
from webcensus.store.locks import PARTS_LOCK, locked
from webcensus.store.receipts import drop_receipt, write_receipt
from webcensus.store.schemas import LINKS, SCHEMAS
from webcensus.web.limits import MIB
from webcensus.web.links import Links

pa.set_memory_pool(pa.system_memory_pool())  # Arrow's own pool keeps some 60 MB that it has freed

ROW_GROUP_BYTES = 16 * MIB
_MERGE_AT_PARTS = 32
_MERGE_AT_BYTES = 128 * MIB
_REPETITIVE = ["run_id", "kind", "outcome", "address", "media_type", "server", "charset", "language"]
_REPETITIVE += ["certificate", "generator", "response_headers.key_value.key", "response_headers.key_value.value"]
_REPETITIVE += ["archive_file", "imported_from.list.element"]
_REPETITIVE_MEMBERS = [f"{name}.list.element.{member}" for name in ("links", "resources") for member in ("url", "kind")]


def table_of(rows: Sequence[object], schema: pa.Schema) -> pa.Table:
    return pa.table([_column(list(map(attrgetter(each.name), rows)), each.type) for each in schema], schema=schema)


def _column(values: list[Any], kind: pa.DataType) -> pa.Array:
    return _links_column(values) if kind == LINKS else pa.array(values, kind)


def _links_column(rows: list[Links]) -> pa.Array:
    columns = zip(
        *((links.urls, links.keys, links.kinds, links.anchors, links.nofollows) for links in rows), strict=True
    )
    members = [
        pa.array(reduce(iadd, column, []), each.type) for column, each in zip(columns, LINKS.value_type, strict=True)
    ]
    ends = pa.array(accumulate(map(len, rows), initial=0), pa.int32())
    return pa.ListArray.from_arrays(ends, pa.StructArray.from_arrays(members, fields=list(LINKS.value_type)), LINKS)


def write_part(path: Path, schema: pa.Schema, tables: Iterable[pa.Table]) -> None:
    with (
        written_whole(path) as aside,
        pq.ParquetWriter(
            aside,
            schema,
            compression="zstd",
            compression_level=1,
            use_dictionary=[*_REPETITIVE, *_REPETITIVE_MEMBERS],
            write_statistics=["kind", "round"],
            write_batch_size=64,  # a data page can only end between batches, and bodies are large
            write_page_checksum=True,
        ) as writer,
    ):
        for table in tables:
            writer.write_table(table)
            del table  # before the next is read


class PartWriter:
    """Lands rows under names that begin with `owner`, and merges its own small parts."""

    def __init__(self, folder: Path, owner: str) -> None:
        self._schema = SCHEMAS[folder.name]
        self._paths = (folder / f"{owner}-{number:06}.parquet" for number in count(1))
        self._small: dict[Path, int] = {}

    def land(self, rows: Sequence[object]) -> None:
        if rows:
            self.land_table(table_of(rows, self._schema))

    def land_table(self, table: pa.Table) -> None:
        if not len(table):
            return
        path = next(self._paths)
        write_part(path, self._schema, [table])
        write_receipt(path, len(table))
        self._note(path, table.nbytes)
        if len(self._small) >= _MERGE_AT_PARTS or sum(self._small.values()) >= _MERGE_AT_BYTES:
            self.merge()

    def merge(self) -> None:
        """A kill between the write and the removals leaves repeated rows, which every reader drops."""
        if len(self._small) < 2:
            return
        path, small = next(self._paths), self._small
        # While another process reads raw/, this is left for the next time.
        with suppress(BlockingIOError), locked(path.parent.parent / PARTS_LOCK, waits=False):
            write_part(path, self._schema, self._row_groups())
            write_receipt(path, pq.read_metadata(path).num_rows)
            self._small = {}
            for merged in small:
                drop_receipt(merged)
                merged.unlink()
            self._note(path, sum(small.values()))

    def _row_groups(self) -> Iterable[pa.Table]:
        group: list[pa.Table] = []
        for path in self._small:
            with pq.ParquetFile(path) as part:
                group.append(part.read(use_threads=False).cast(self._schema))
            if sum(table.nbytes for table in group) >= ROW_GROUP_BYTES:
                yield pa.concat_tables(group)
                group = []
                pa.default_memory_pool().release_unused()  # or the gaps that each group leaves add up
        if group:
            yield pa.concat_tables(group)

    def _note(self, path: Path, size: int) -> None:
        if size < ROW_GROUP_BYTES / 2:
            self._small[path] = size
