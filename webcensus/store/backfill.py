"""Read the stored bodies of older pages again, so that they have today's page fields without a recrawl.

Parts are immutable, so a copy of the part with the new rows goes to the cache, and is read in its place.
"""

from collections.abc import Iterator
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from webcensus.errors import Failed
from webcensus.processes import deaf_to_ctrl_c, worker_pool
from webcensus.store.census import Census
from webcensus.store.hashes import hashes_of
from webcensus.store.parts import table_of, write_part
from webcensus.store.schemas import SCHEMAS, conformed
from webcensus.web.links import Link
from webcensus.web.outcomes import Outcome
from webcensus.web.page import read_page
from webcensus.web.page_fields import PAGE_FIELDS, READER_VERSION, PageFields
from webcensus.web.page_links import TooTangled
from webcensus.web.relations import header_of

_SCHEMA = SCHEMAS["captures"]
_PAGE_SCHEMA = pa.schema(map(_SCHEMA.field, PAGE_FIELDS))
_IS_OUTDATED = pc.field("body_hash").is_valid() & (pc.coalesce(pc.field("reader_version"), 0) != READER_VERSION)
_NEEDED = ["body", "url", "media_type", "charset", "language", "refresh_to", "is_nofollow", "is_noindex", "relations"]
_NEEDED += ["is_rendered"]
_WORTH_A_POOL = 20_000_000  # bytes of parts


def backfill(census: Census) -> None:
    """The caller holds the census."""
    folder, parts = census.backfill, [*census.parts("captures"), *census.parts("probes")]
    copies = {
        folder / part.parent.name / f"{READER_VERSION}-{digest[:16]}={part.name}": part
        for part, digest in zip(parts, hashes_of(census, parts).values(), strict=True)
    }
    for unwanted in set(folder.glob("*/*")) - set(copies):
        unwanted.unlink()
    wanted = {copy: part for copy, part in copies.items() if not copy.exists() and _has_outdated_pages(part)}
    if sum(part.stat().st_size for part in wanted.values()) < _WORTH_A_POOL:
        for copy, part in wanted.items():
            _write_copy(copy, part)
        return
    try:
        with worker_pool() as pool:
            with deaf_to_ctrl_c():
                written = pool.map(_write_copy, wanted, wanted.values())
            list(written)
    except BrokenProcessPool:
        raise Failed("A process that read older pages again was killed, perhaps for want of memory.") from None


def _has_outdated_pages(part: Path) -> bool:
    with pq.ParquetFile(part) as file:
        return bool(conformed(file.read(["body_hash", "reader_version"]), _SCHEMA).filter(_IS_OUTDATED))


def _write_copy(copy: Path, part: Path) -> None:
    copy.parent.mkdir(parents=True, exist_ok=True)
    write_part(copy, _SCHEMA, _reread_groups(part))


def _reread_groups(part: Path) -> Iterator[pa.Table]:
    with pq.ParquetFile(part) as file:
        for group in range(file.num_row_groups):
            rows = conformed(file.read_row_group(group, use_threads=False), _SCHEMA)
            if rest := rows.filter(~_IS_OUTDATED):
                yield rest
            if old := rows.drop_columns(["links", "text"]).filter(_IS_OUTDATED):
                del rows  # format 1 put no bound on the size of links
                yield _reread_rows(old)


def _reread_rows(old: pa.Table) -> pa.Table:
    """A page that is past one of today's limits gets the outcome that it would get today."""
    pages = list(map(_reread, old.select(_NEEDED).to_pylist()))
    new = table_of([page or PageFields() for page in pages], _PAGE_SCHEMA)
    is_read, is_cut = pa.array(map(bool, pages)), pa.array(bool(page and page.links.is_cut) for page in pages)
    columns = {name: (new if name in PAGE_FIELDS else old)[name] for name in _SCHEMA.names}
    outcome = pc.if_else(is_cut, Outcome.LINK_CAP.value, old["outcome"])
    columns["outcome"] = pc.if_else(is_read, outcome, Outcome.PARSE_CAP.value)
    columns["is_truncated"] = pc.or_(old["is_truncated"], is_cut)
    columns["is_page"] = pc.and_(old["is_page"], is_read)
    for name in ("body", "body_hash"):
        columns[name] = pc.if_else(is_read, old[name], None)
    return pa.table(columns, _SCHEMA)


def _reread(row: dict[str, Any]) -> PageFields | None:
    """What its headers said is taken from the old fields. None if it cannot be read."""
    headers = {
        "content-type": f"{row['media_type']}; charset={row['charset']}",
        "content-language": row["language"] or "",
        "link": header_of(Link(**link) for link in row["relations"] or ()),
        "refresh": f"0; url={row['refresh_to']}" if row["refresh_to"] else "",
        "x-robots-tag": "nofollow," * row["is_nofollow"] + "noindex" * row["is_noindex"],
    }
    with suppress(TooTangled):
        return read_page(row["body"], row["media_type"], row["url"], headers, is_rendered=bool(row["is_rendered"]))
    return None
