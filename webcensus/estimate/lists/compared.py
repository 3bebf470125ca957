"""A list to estimate from: a file, the pages of an archive or a census, or the sample of its last walk."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from os.path import isdir
from pathlib import PurePath

from webcensus.errors import Refused
from webcensus.lists.columns import Columns
from webcensus.lists.reader import Entry, read_list
from webcensus.lists.source import name_of
from webcensus.store.census import Census
from webcensus.store.publish import has_counted_pages, open_published
from webcensus.store.sql import records

WALK_PREFIX = "walk:"
ArchiveReader = Callable[[str], tuple[list[str], list[str]] | None]  # gives its pages and its faults, if it is one

_SIZE_HEADING = re.compile(
    r"(?:(?:page|file|body)[ _-]?)?(?:size|bytes|size\W*(?:in.)?bytes\W?)|content[ _-]?length", re.I
)
_WHOLE_NUMBER = re.compile(r"(\d{1,15}|[1-9]\d{0,2}(?:[,.'\s]\d{3}){1,4})(?:[.,]00?)?", re.ASCII)
_PAGES = "select url, if(is_truncated, null, bytes) as bytes from pages where is_in_scope and is_counted"
_LAST_WALK = "from walk_pages where run_id = (select max(run_id) from walk_pages)"


@dataclass
class ComparedList:
    name: str
    sizes: dict[str, int | None]  # bytes, by URL
    is_bare: bool = False  # mostly written without a scheme
    is_uniform_in_urls: bool = False
    origins: list[str] = field(default_factory=list)  # the runs that found its pages
    problems: list[str] = field(default_factory=list)


def read_compared(path: str, columns: Columns, read_archive: ArchiveReader | None = None) -> ComparedList:
    folder = path.removeprefix(WALK_PREFIX)
    if isdir(folder):  # noqa: PTH112 (Path raises on a long name)
        return _from_census(Census(folder), wants_walk=folder != path)
    if read_archive and (archived := read_archive(path)):
        return ComparedList(PurePath(path).name, dict.fromkeys(archived[0]), problems=archived[1])
    listing = columns.read(path, read_list)
    return ComparedList(
        PurePath(name_of(path)).name,
        {entry.typed.url: _size_of(entry) for entry in listing.entries},
        is_bare=2 * sum(entry.typed.is_bare for entry in listing.entries) > len(listing.entries),
        problems=listing.problems,
    )


def _size_of(entry: Entry) -> int | None:
    for heading, cell in entry.labels.items():
        if _SIZE_HEADING.fullmatch(heading) and (number := _WHOLE_NUMBER.fullmatch(" ".join(cell.split()))):
            return int(re.sub(r"\D", "", number[1]))
    return None


def _from_census(census: Census, *, wants_walk: bool) -> ComparedList:
    if not census.exists:
        raise Refused(f"{census.shown} is a folder that holds no census. Name a list file or a census folder.")
    with open_published(census) as warehouse:
        built_from = {
            PurePath(name).parts[-2:] for (name,) in warehouse.execute("select name from provenance").fetchall()
        }
        if any(part.parts[-2:] not in built_from for table in ("captures", "steps") for part in census.parts(table)):
            raise Refused(f"{census.shown} has gathered data since its last build. Run `{census.command('build')}`.")
        if not wants_walk and not has_counted_pages(warehouse):
            raise Refused(f"{census.shown} was built by an earlier version. Run `{census.command('build')}`.")
        if not wants_walk and (sizes := {row["url"]: row["bytes"] for row in records(warehouse, _PAGES)}):
            runs = records(warehouse, "from runs where kind in ('crawl', 'refresh', 'import') order by run_id")
            return ComparedList(census.path.name, sizes, origins=[run["run_id"] for run in runs])
        walked = list(records(warehouse, _LAST_WALK))
    if not walked:
        raise Refused(f"{census.shown} holds no {'walk' if wants_walk else 'pages'}.")
    uniform = [row for row in walked if row["is_in_uniform_sample"]]
    return ComparedList(
        WALK_PREFIX + census.path.name,
        {row["url"]: row["bytes"] for row in uniform or walked},
        is_uniform_in_urls=bool(uniform),
        origins=[walked[0]["run_id"]],
    )
