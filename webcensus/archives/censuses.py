"""Another census's captures, as archived ones: they keep their ids and dates, and belong to no round."""

from collections import Counter

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from webcensus.archives.batches import RowGroup
from webcensus.archives.filters import Filters
from webcensus.archives.readers.records import Skip, Skipped
from webcensus.archives.record_counts import IMPORTED, RecordCounts
from webcensus.store.census import Census
from webcensus.store.history import history_of
from webcensus.store.rows import RunEvent
from webcensus.store.schemas import SCHEMAS, conformed
from webcensus.web.outcomes import Outcome

_SCHEMA = SCHEMAS["captures"]


def captures_in(group: RowGroup, filters: Filters, counts: RecordCounts) -> pa.Table:
    try:
        with pq.ParquetFile(group.path, page_checksum_verification=True) as part:
            table = conformed(part.read_row_group(group.number, use_threads=False), _SCHEMA)
        if table["url"].null_count or table["fetched_at"].null_count:
            raise KeyError
    except (OSError, KeyError, pa.ArrowException):
        for _ in range(group.rows):
            counts.skip(Skipped(Skip.DAMAGED, group.offset, "its row group cannot be read"))
        return _SCHEMA.empty_table()
    rows = zip(table["url"].to_pylist(), table["fetched_at"].to_pylist(), strict=True)
    reasons = [filters.reason_against(*row) for row in rows]
    counts.fates += Counter(reason or IMPORTED for reason in reasons)
    table = table.filter(pa.array([reason is None for reason in reasons], pa.bool_()))
    # A year stands alone, so a 304 must bring the content that it vouches for.
    is_304 = pc.equal(table["outcome"], Outcome.NOT_MODIFIED.value)
    changes = {
        "round": pa.nulls(len(table), pa.int32()),
        "vouches": pa.nulls(len(table), pa.bool_()),  # its cuts stay behind, so the build must look for traps
        "is_revisit": pc.or_(table["is_revisit"], is_304),
        "outcome": pc.if_else(is_304, Outcome.UNRESOLVED_REVISIT.value, table["outcome"]),
    }
    return pa.table([changes.get(name, table[name]) for name in _SCHEMA.names], schema=_SCHEMA)


def runs_of(census: Census) -> list[RunEvent]:
    """The runs that made its captures."""
    with history_of(census) as history:
        return [RunEvent(**row | {"round": None}) for row in history.rows("runs_with_captures")]
