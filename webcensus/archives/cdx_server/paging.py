"""The two ways in which CDX servers page: the Wayback Machine by a resume key, pywb and Common Crawl by number."""

import re
from dataclasses import dataclass, replace
from datetime import timedelta
from io import BytesIO
from itertools import islice
from urllib.parse import parse_qsl, quote, urlencode

from webcensus.archives.filters import Filters
from webcensus.archives.readers.formats import is_index_line
from webcensus.archives.readers.indexes import index_lines, resume_key_in
from webcensus.archives.readers.stream import Stream

PAGE_ROWS = 10_000  # asked of a server that pages by key, unless its URL has a `limit`
_PAGE_COUNT = re.compile(rb'\s*\{[^{}]*"pages"\s*:\s*(\d{1,9})[^{}]*\}\s*')
_BARE_COUNT = re.compile(rb'\s*(?:\d+|\[\s*\[\s*"numpages"\s*\].{0,100})\s*', re.S)
_NO_ROWS = re.compile(rb'[\s\[\],]*(?:"urlkey"[^\]]*[\s\[\],]*)?')


class NoIndex(Exception):
    """The message says what the server did instead."""


@dataclass(frozen=True)
class Position:
    """What to ask for next. `way` is `first` until the server has shown how it pages."""

    way: str = "first"  # then `key`, `number` or `whole`, and at last `done`
    page: int = 0
    pages: int | None = None
    key: str | None = None

    @property
    def is_done(self) -> bool:
        return self.way == "done"


def query_url(server: str, domain: str, filters: Filters) -> str:
    """Whatever else the user put in the server's URL stays, such as `filter` or `collapse`."""
    endpoint, _, own = server.partition("?")
    asked = {"url": domain, "matchType": "domain", "output": "json"}
    if filters.since:
        asked["from"] = f"{filters.since:%Y%m%d%H%M%S}"
    if filters.before:
        asked["to"] = f"{filters.before - timedelta(seconds=1):%Y%m%d%H%M%S}"
    kept = [pair for pair in own.split("&") if pair and pair.partition("=")[0] not in asked]
    return f"{endpoint}?{'&'.join([urlencode(asked), *kept])}"


def page_url(query: str, position: Position) -> str:
    if position.way == "number":
        return f"{query}&page={position.page}"
    if position.way == "whole":
        return query
    url = query + f"&limit={PAGE_ROWS}" * (_own_limit(query) is None) + "&showResumeKey=true"
    if position.way == "first":
        return url + "&showNumPages=true"
    return f"{url}&resumeKey={quote(position.key, '%+')}" if position.key else url  # it comes ready for a URL


def after(query: str, position: Position, answer: bytes) -> tuple[Position, bytes]:
    """Where to go on, and the answer if it holds captures. Raises NoIndex."""
    if position.way == "first":
        if count := _PAGE_COUNT.fullmatch(answer):
            return Position("number" if int(count[1]) else "done", pages=int(count[1])), b""
        if _BARE_COUNT.fullmatch(answer):  # the Wayback Machine's numbered pages leave out its newest captures
            return Position("key"), b""
    rows = index_lines(Stream(BytesIO(answer), is_gzip=False))
    key, has_rows = resume_key_in(answer), any(map(is_index_line, islice(rows, 20)))
    if not (has_rows or key or _NO_ROWS.fullmatch(answer)):
        raise NoIndex("its answer is no CDX index")
    if key and key == position.key:
        raise NoIndex("it gives the same resume key again")
    onward = replace(position, page=position.page + 1, key=key)
    if position.way == "number":
        way = "done" if onward.page == position.pages else "number"
    elif position.way == "first" and not key and _rows_in(answer) == (_own_limit(query) or PAGE_ROWS):
        return Position("whole"), b""  # it cannot page, and has heeded the limit
    else:
        way = "key" if key else "done"
    return replace(onward, way=way), answer if has_rows else b""


def _own_limit(query: str) -> int | None:
    limit = dict(parse_qsl(query.partition("?")[2])).get("limit", "")
    return int(limit) if limit.isdecimal() else None


def _rows_in(answer: bytes) -> int:
    return sum(1 for _ in index_lines(Stream(BytesIO(answer), is_gzip=False)))
