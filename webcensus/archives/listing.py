"""An archive or an index as a list of the pages that it holds, for `estimate`."""

from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from webcensus.archives.captures import NoCapture
from webcensus.archives.filters import Filters
from webcensus.archives.items import capture_of
from webcensus.archives.readers.columnar import Unreadable, entries_in
from webcensus.archives.readers.formats import NoArchive
from webcensus.archives.readers.indexes import Entry
from webcensus.archives.readers.records import IndexLine, Item, Record, Skip, Skipped
from webcensus.archives.sources import Part, Source, name_of, sources_in
from webcensus.errors import Refused
from webcensus.pipelines.isolation import IsolatedReader
from webcensus.web import limits

_MAY_BE_LISTS = ("cdx", "parquet")  # rows with a URL and a date, which say nothing of pages, are an ordinary list


def pages_in(path: str) -> tuple[list[str], list[str]] | None:
    """The URLs that were pages in any capture, and a line for each fault. None if it is no archive."""
    problems: list[str] = []
    sources: list[Source] = []
    with suppress(NoArchive, OSError):
        sources = sources_in(Path(path), problems) if Path(path).is_file() else []
    urls: dict[str, None] = {}
    with closing(IsolatedReader(limits.PARSE_SECONDS)) as reader:
        for source in sources:
            for item in _items(source):
                try:
                    urls.update(dict.fromkeys(_page_of(item, reader)))
                except NoCapture as no:
                    problems += [f"{name_of(source)}: a damaged record: {no.detail}"] * (no.reason is Skip.DAMAGED)
    if urls:
        return list(urls), problems
    if any(source.format not in _MAY_BE_LISTS for source in sources):
        raise Refused(f"{path} is an archive that holds no page.")
    return None


def _items(source: Source) -> Iterator[Item | Entry]:
    if not isinstance(source, Part):
        with source.opened() as stream:
            yield from source.items(stream)
        return
    for group in range(source.metadata().num_row_groups):
        try:
            yield from entries_in(source.path, group)
        except Unreadable:
            yield Skipped(Skip.DAMAGED, detail="its row group cannot be read")


def _page_of(item: Record | IndexLine | Skipped | Entry, reader: IsolatedReader) -> list[str]:
    if isinstance(item, Skipped):
        raise NoCapture(item.reason, item.detail)
    # Its head says enough, and parsing the body is most of an import's time.
    capture = capture_of(replace(item, has_body=False) if isinstance(item, Record) else item, "", Filters(), reader)
    return [capture.url] if capture.is_page else []
