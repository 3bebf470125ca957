"""Another census's captures, as archived ones: they keep their ids and dates, and belong to no round."""

from collections import Counter, defaultdict
from dataclasses import fields, replace

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from webcensus.archives.batches import RowGroup
from webcensus.archives.filters import Filters
from webcensus.archives.readers.records import Skip, Skipped
from webcensus.archives.record_counts import CARRIED, IMPORTED, ImportRow, RecordCounts
from webcensus.store.census import Census
from webcensus.store.history import history_of
from webcensus.store.rows import Kind, RunEvent
from webcensus.store.schemas import SCHEMAS, conformed
from webcensus.web.outcomes import Outcome

_SCHEMA = SCHEMAS["captures"]


def captures_in(group: RowGroup, sha256: str, filters: Filters, counts: RecordCounts) -> pa.Table:
    try:
        with pq.ParquetFile(group.path, page_checksum_verification=True) as part:
            table = conformed(part.read_row_group(group.number, use_threads=False), _SCHEMA)
        if table["url"].null_count or table["fetched_at"].null_count:
            raise KeyError
    except (OSError, KeyError, pa.ArrowException):
        counts.skip(Skipped(Skip.DAMAGED, group.offset, "its row group cannot be read", group.rows))
        return _SCHEMA.empty_table()
    if group.table == "probes":  # those that tell its soft 404s; rot checks and samples stay behind
        table = table.filter(pc.equal(table["kind"], Kind.SOFT_404_CHECK.value))
    rows = zip(*(table[name].to_pylist() for name in ("url", "fetched_at", "imported_from")), strict=True)
    reasons = [filters.reason_against(*row) for row in rows]
    if group.table == "captures":
        rounds = zip(reasons, table["round"].to_pylist(), strict=True)
        counts.fates += Counter(reason or (IMPORTED if number else CARRIED) for reason, number in rounds)
    table = table.filter(pa.array([reason is None for reason in reasons], pa.bool_()))
    # A year stands alone, so a 304 must bring the content that it vouches for.
    is_304 = pc.equal(table["outcome"], Outcome.NOT_MODIFIED.value)
    origins = [[*(earlier or ()), sha256] for earlier in table["imported_from"].to_pylist()]
    changes = {
        "imported_from": pa.array(origins, _SCHEMA.field("imported_from").type),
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


def imports_of(others: list[Census], census: Census, filters: Filters) -> list[ImportRow]:
    """The record counts of the files that the others imported, wherever they have read more of one than `census`."""
    held, taken = _entries_by_file(census, ""), {}
    for other in others:
        for key, entries in _entries_by_file(other, f"merged {filters}" if str(filters) else "").items():
            if key[0] not in filters.forgotten.files and (key not in held or _reach(entries) > _reach(held[key])):
                reading = (held[key][0].reading or 0) + 1 if key in held else 0
                held[key] = taken[key] = [replace(entry, reading=reading) for entry in entries]
    return [entry for entries in taken.values() for entry in entries]


def _entries_by_file(census: Census, further_filters: str) -> dict[tuple[str, str], list[ImportRow]]:
    by_file = defaultdict(list)
    with history_of(census) as history:
        for row in history.rows("import_entries"):
            row["filters"] = "; ".join(filter(None, (row["filters"], further_filters)))
            by_file[row["sha256"], row["filters"]].append(ImportRow(*(row[each.name] for each in fields(ImportRow))))
    return by_file


def _reach(entries: list[ImportRow]) -> tuple[bool, int]:
    return max((entry.is_last, entry.records_read) for entry in entries)
