"""Landed parts that break their schema or their ranges stop the build. Each part is checked once."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from webcensus.archives.readers.records import Skip
from webcensus.errors import Failed
from webcensus.estimate.lists.overlaps import MOST_LISTS
from webcensus.store.census import Census
from webcensus.store.files import write_text
from webcensus.store.hashes import hashes_of
from webcensus.store.rows import Kind, SeedSource
from webcensus.store.schemas import SCHEMAS, conformed
from webcensus.web.outcomes import Outcome

_BATCH_ROWS = 200_000

_REQUIRED: dict[str, Any] = {
    "captures": ("capture_id", "run_id", "url", "fetched_at", "kind", "outcome", "is_page", "is_settled"),
    "traps": ("host", "pattern", "example_url", "requests"),
    "seeds": ("url", "source", "added_at"),
    "runs": ("run_id", "kind", "started_at"),
    "imports": ("run_id", "sha256", "fate", "records", "records_read", "is_last"),
    "listed": ("run_id", "list_number", "url", "is_endless"),
    "draws": ("run_id", "position", "address", "port", "is_second_try", "capture_id"),
    "hosted_sites": ("run_id", "address", "host", "is_sampled", "pages", "is_capped"),
    "steps": ("run_id", "walk", "step", "url", "degree", "stay", "is_indexed", "capture_id"),
    "sampled_pages": ("run_id", "position", "url", "site", "site_pages", "capture_id"),
    "panels": ("round_id", "url", "has_capture"),
    "checks": ("round_id", "url", "first_id"),
    "holdings": ("round_id", "url", "archive", "is_known"),
}
_RANGES: dict[str, Any] = {
    "captures": {"status": (0, 999), "round": (1, None)}
    | dict.fromkeys(("bytes", "words", "images", "forms", "depth", "hops"), (0, None)),
    "runs": {"round": (1, None), "untried": (0, None)},
    "listed": {"list_number": (0, MOST_LISTS), "bytes": (0, None)},
    "draws": {"position": (1, None), "port": (1, 65535)},
    "hosted_sites": {"pages": (0, None)},
    "sampled_pages": {"position": (1, None), "site_pages": (1, None), "scripted_words": (0, None)},
    "steps": {"walk": (0, None), "step": (0, None), "degree": (1, None), "stay": (1, None)},
}
_CHOICES: dict[str, Any] = {
    "captures": {"kind": Kind, "outcome": Outcome},
    "seeds": {"source": SeedSource},
    "imports": {"fate": [*Skip, "imported", "carried"]},
}
for _rules in (_REQUIRED, _RANGES, _CHOICES):
    _rules["probes"] = _rules["captures"]


def check_parts(census: Census) -> None:
    memory = census.cache / "checked-parts.txt"
    passed = set(memory.read_text(errors="replace").split()) if memory.exists() else set()
    hashes = hashes_of(census, census.all_parts())
    for table in SCHEMAS:
        new = [name for name, digest in hashes.items() if digest not in passed and Path(name).parent.name == table]
        for batch in _batches(census, table, new):
            _check_ranges(table, batch)
    write_text(memory, "\n".join(hashes.values()))


def _batches(census: Census, table: str, names: list[str]) -> Iterator[pa.Table]:
    columns = list({*_REQUIRED[table], *_RANGES.get(table, {}), *_CHOICES.get(table, {})})
    held: list[pa.RecordBatch] = []
    rows = 0
    for name in names:
        for batch in _read_whole(census.path / name, name, SCHEMAS[table]):
            held.append(batch.select(columns).append_column("part", pa.repeat(name, len(batch))))
            rows += len(batch)
            if rows >= _BATCH_ROWS:
                yield pa.Table.from_batches(held)
                held, rows = [], 0
    if rows:
        yield pa.Table.from_batches(held)


def _read_whole(path: Path, name: str, schema: pa.Schema) -> Iterator[pa.RecordBatch]:
    """Every column is read, since only reading verifies the checksums."""
    try:
        with pq.ParquetFile(path, page_checksum_verification=True) as part:
            for group in range(part.num_row_groups):
                yield from conformed(part.read_row_group(group), schema).to_batches()
    except (OSError, pa.ArrowException) as error:
        raise _broken(name, f"it cannot be read ({error})") from None


def _check_ranges(table: str, batch: pa.Table) -> None:
    from great_expectations import expectations as gxe

    from webcensus.warehouse.expectations import validate

    suite: list[tuple[Any, str]] = [
        (gxe.ExpectColumnValuesToNotBeNull(column=column), "is empty") for column in _REQUIRED[table]
    ]
    for column, (low, high) in _RANGES.get(table, {}).items():
        suite.append(
            (
                gxe.ExpectColumnValuesToBeBetween(column=column, min_value=low, max_value=high),
                "is out of range",
            )
        )
    for column, choices in _CHOICES.get(table, {}).items():
        suite.append((gxe.ExpectColumnValuesToBeInSet(column=column, value_set=list(map(str, choices))), "is unknown"))
    frame = _without_repeats(table, batch).to_pandas()
    for (expectation, fault), found in zip(suite, validate(frame, [each for each, _ in suite]), strict=True):
        if not found.success:
            row = frame.iloc[found.result["partial_unexpected_index_list"][0]]
            raise _broken(row["part"], f"a row's {expectation.column} {fault} ({row[expectation.column]})")


def _without_repeats(table: str, batch: pa.Table) -> pa.Table:
    """The first row with each value that a rule looks at. The rest can only fare the same, and the suite is slow."""
    columns = [batch[name].is_null() for name in _REQUIRED[table]]
    columns += [batch[name] for name in (*_RANGES.get(table, {}), *_CHOICES.get(table, {}))]
    firsts = pa.concat_arrays([pc.index_in(column.unique(), column.combine_chunks()) for column in columns])
    return batch.take(firsts.unique().sort())


def _broken(name: str, reason: str) -> Failed:
    return Failed(
        f"The part {name} is broken: {reason}. Nothing was published. Restore it from a backup, or move it "
        "out of raw/ and run the same crawl or import again, which brings back what it held."
    )
