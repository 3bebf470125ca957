"""Landed parts that break their schema or their ranges stop the build. Each part is checked once.

Arrow tries the rules. Great Expectations would add half to the cost of a small `estimate` or `rot`, just to load.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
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
from webcensus.store.sql import THREADS
from webcensus.web.outcomes import Outcome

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
for _by_table in (_REQUIRED, _RANGES, _CHOICES):
    _by_table["probes"] = _by_table["captures"]


def check_parts(census: Census) -> None:
    memory = census.cache / "checked-parts.txt"
    passed = set(memory.read_text(errors="replace").split()) if memory.exists() else set()
    hashes = hashes_of(census, census.all_parts())
    with ThreadPoolExecutor(THREADS) as threads:
        list(threads.map(_check, [census.path / name for name, digest in hashes.items() if digest not in passed]))
    write_text(memory, "\n".join(hashes.values()))


def _check(path: Path) -> None:
    """Every column is read, since only reading verifies the checksums."""
    table = path.parent.name
    try:
        with pq.ParquetFile(path, page_checksum_verification=True) as part:
            for group in range(part.num_row_groups):
                rows = conformed(part.read_row_group(group, use_threads=False), SCHEMAS[table])
                for column, is_wrong, fault in _rules(table, rows):
                    if wrong := rows[column].filter(is_wrong):
                        raise _broken(path, f"a row's {column} {fault} ({wrong[0].as_py()})")
    except (OSError, pa.ArrowException) as error:
        raise _broken(path, f"it cannot be read ({error})") from None


def _rules(table: str, rows: pa.Table) -> Iterator[tuple[str, pa.ChunkedArray, str]]:
    """For each, its column, which rows break it, and how. Only the first kind minds a missing value."""
    for column in _REQUIRED[table]:
        yield column, rows[column].is_null(), "is empty"
    for column, bounds in _RANGES.get(table, {}).items():
        for is_beyond, bound in zip((pc.less, pc.greater), bounds, strict=True):
            yield column, is_beyond(rows[column], bound), "is out of range"
    for column, choices in _CHOICES.get(table, {}).items():
        yield column, pc.invert(pc.is_in(rows[column], pa.array([*map(str, choices), None]))), "is unknown"


def _broken(path: Path, reason: str) -> Failed:
    name = f"raw/{path.parent.name}/{path.name}"
    return Failed(
        f"The part {name} is broken: {reason}. Nothing was published. Restore it from a backup, or move it "
        "out of raw/ and run the same crawl or import again, which brings back what it held."
    )
