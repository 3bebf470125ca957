"""Export the four datasets that the UK Web Archive publishes of its collection, in their layouts."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import duckdb

from webcensus.errors import Refused
from webcensus.pipelines.pronom import Format, format_of
from webcensus.report.exports.cdx import write_cdx
from webcensus.report.exports.tables import check_is_free
from webcensus.store.census import Census
from webcensus.store.files import written_whole
from webcensus.store.history import history_of
from webcensus.store.publish import open_published
from webcensus.store.sql import records
from webcensus.web.media import BINARY

_HOST_LINKS = """
    select concat(year, '|', source_host, '|', target_host, chr(9), urls) as line from host_links_by_year order by line
"""
# No postcode begins with Q, V or X, has I, J or Z second, or C, I, K, M, O or V in its last two letters.
_POSTCODE = r"\b(?:[A-PR-UWYZ][A-HK-Y]?[0-9][0-9A-Z]?|GIR)[ \x{a0}][0-9][ABD-HJLNP-UW-Z]{2}\b"
_POSTCODES = "unnest(regexp_extract_all(concat(title, chr(10), text), $1)) as postcode"
_GEO_INDEX = f"""
    with found as (
        select fetched_at, url, postcode
        from (select version_id, {_POSTCODES} from page_versions) inner join fetches using (version_id)
        union all
        select last_seen_at, url, {_POSTCODES} from documents
    )
    select distinct
        concat(strftime(fetched_at, '%Y%m%d%H%M%S'), '/', url, chr(9), replace(postcode, chr(160), ' ')) as line
    from found order by line
"""
_ANSWERS = "from fetches where status = 200 and period is not null"
_FORMATS = f"""
    select served_type, year(fetched_at) as year, {", ".join(Format._fields)}, count(*) as captures
    {_ANSWERS} group by all
"""
_UNIDENTIFIED = f"select capture_id, served_type, year(fetched_at) as year {_ANSWERS} and pronom_id is null"
_HELD_BODIES = """
    select capture_id, served_type, year, body
    from (select capture_id, body from captures where body is not null) inner join unidentified using (capture_id)
"""
_NOT_KNOWN = "-"


def export_datasets(census: Census, folder: Path) -> dict[Path, int]:
    """Returns the number of lines in each file, less any legend."""
    check_is_free(census, folder)
    with open_published(census) as warehouse:
        if "host_links_by_year" not in {name for (name,) in warehouse.execute("show tables").fetchall()}:
            raise Refused(f"An earlier version built this warehouse. Run `{census.command('build')}`.")
        folder.mkdir(parents=True, exist_ok=True)
        datasets = {
            folder / "host-links.tsv": _lines(warehouse, _HOST_LINKS),
            folder / "geo-index.tsv": _lines(warehouse, _GEO_INDEX, _POSTCODE),
            folder / "format-profile.tsv": _format_profile(census, warehouse),
        }
        written = {path: _write(path, lines) for path, lines in datasets.items()}
        return written | write_cdx(warehouse, folder / "crawled-urls")


def _lines(warehouse: duckdb.DuckDBPyConnection, query: str, *parameters: str) -> Iterator[str]:
    for row in records(warehouse, query, *parameters):
        yield row["line"]


def _format_profile(census: Census, warehouse: duckdb.DuckDBPyConnection) -> Iterator[str]:
    counts = Counter[str]()
    for row in records(warehouse, _FORMATS):
        counts[_kind(row["served_type"], Format(*map(row.get, Format._fields)), row["year"])] += row["captures"]
    for served_type, found, year in _identified_late(census, warehouse):
        counts[_kind(served_type, Format(), year)] -= 1
        counts[_kind(served_type, found, year)] += 1
    yield from (f"{kind}\t{count}" for kind, count in sorted(counts.items()) if count)


def _identified_late(census: Census, warehouse: duckdb.DuckDBPyConnection) -> Iterator[tuple[str | None, Format, int]]:
    """A crawl spends no time on formats, but keeps the bodies of its pages."""
    unidentified, seen = warehouse.sql(f"{_UNIDENTIFIED} and not is_indexed").to_arrow_table(), set()
    if not unidentified:
        return
    with history_of(census) as history:
        for row in history.select(_HELD_BODIES, at_once=64, unidentified=unidentified):
            if row["capture_id"] not in seen:  # a kill may have left it in two parts
                seen.add(row["capture_id"])
                yield row["served_type"], format_of(row["body"]), row["year"]


def _kind(served_type: str | None, found: Format, year: int) -> str:
    """The archive's second column is Apache Tika's answer, and its third DROID's, which alone names a version."""
    plain = exact = _NOT_KNOWN
    if found.pronom_id:
        plain = exact = found.detected_type or BINARY
        if not found.detected_type and found.pronom_id != "UNKNOWN":
            exact = "application/x-puid-" + found.pronom_id.replace("/", "-")
        if found.format_version:
            exact += f"; version={found.format_version}"
    return f"{served_type or _NOT_KNOWN}\t{plain}\t{exact}\t{year}"


def _write(path: Path, lines: Iterable[str]) -> int:
    with written_whole(path) as aside, aside.open("w", encoding="utf-8", newline="") as file:
        return sum(bool(file.write(f"{line}\n")) for line in lines)
