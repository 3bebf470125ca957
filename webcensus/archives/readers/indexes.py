"""CDX and CDXJ: one line a capture, without its content."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from webcensus.archives.readers.records import IndexLine, Item, Skip, Skipped
from webcensus.archives.readers.stream import Damaged, Stream

_LINE_BYTES = 256 * 1024
_LINE_END = re.compile(rb"\r\n?|\n")
_NEXT_LINE = re.compile(rb"(?<![^\r\n]).", re.S)
_LEGEND = re.compile(rb"CDX((?:\s+[A-Za-z])+)")
_SPACED_TYPE = re.compile(r"(;) +(?=charset=)", re.I)
_REMARKS = (b"!", b"@", b"#")
_BOM = b"\xef\xbb\xbf"
# The layouts in use without a legend, by their number of fields. The first is what CDX servers answer.
_LEGENDS = {7: "NbamskS", 9: "NbamskrVg", 10: "NbamskrMVg", 11: "NbamskrMSVg"}
_JSON_NAMES = ("mime", "status", "digest", "redirect", "filename", "offset")
_NOTHING = ("-", "", None)


class Entry(NamedTuple):
    url: str
    date: str
    media_type: str | None
    status: str | None
    digest: str | None
    redirect: str | None
    file: str | None
    offset: str | None


def index_lines(stream: Stream) -> Iterator[Item]:
    legend = None
    while True:
        offset = stream.offset
        try:
            line = stream.take_through(_LINE_END, _LINE_BYTES) or _last_line(stream)
        except Damaged as damage:
            yield Skipped(Skip.DAMAGED, offset, str(damage))
            if stream.scan_to(_NEXT_LINE):
                continue
            return
        if not line:
            return
        line = line.removeprefix(_BOM).strip()
        if match := _LEGEND.fullmatch(line):
            legend = "".join(match[1].decode().split())
        elif line and not line.startswith(_REMARKS):
            yield IndexLine(offset, line, legend)


def _last_line(stream: Stream) -> bytes:
    if len(stream.peek(_LINE_BYTES)) == _LINE_BYTES:
        raise Damaged("the line has no end")
    return stream.take(_LINE_BYTES)


def entry_in(line: bytes, legend: str | None) -> Entry:
    """Raises ValueError with the reason."""
    text = line.decode(errors="surrogateescape")
    *before, last = [text] if text.startswith("{") else text.split(None, 2)
    fields = _json_fields(last, before[-1] if before else None) if last.startswith("{") else _fields(text, legend)
    url, date, *rest = (None if value in _NOTHING else str(value) for value in fields)
    if not url or not date:
        raise ValueError("it gives no URL or no date")
    return Entry(url, date, *rest)


def _json_fields(text: str, date: str | None) -> list[object]:
    try:
        row = json.loads(text)
    except (ValueError, RecursionError):
        raise ValueError("its JSON is damaged") from None
    return [row.get("url"), row.get("timestamp", date), *map(row.get, _JSON_NAMES)]


def _fields(text: str, legend: str | None) -> list[object]:
    values = _SPACED_TYPE.sub(r"\1", text).split("\t" if "\t" in text else None)
    legend = legend or _LEGENDS.get(len(values), "")
    url_at = legend.find("a")
    if url_at < 0 or len(values) < len(legend):
        raise ValueError("it lacks some of its fields")
    url_end = url_at + 1 + len(values) - len(legend)  # old indexers left spaces in URLs
    row = dict(zip(legend, [*values[:url_at], " ".join(values[url_at:url_end]), *values[url_end:]], strict=True))
    return [row.get(letter) for letter in "abmskrgV"]
