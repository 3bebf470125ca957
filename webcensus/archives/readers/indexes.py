"""CDX and CDXJ, and the answers of CDX servers: one line a capture, without its content."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from webcensus.archives.readers.records import IndexLine, Item, Skip, Skipped
from webcensus.archives.readers.stream import Damaged, Stream

_LINE_BYTES = 256 * 1024
_LINE_END = re.compile(rb"\r\n?|\n")
_NEXT_LINE = re.compile(rb"(?<![^\r\n]).", re.S)
_LINE_START = re.compile(rb'\S+[ \t]\d{14,17}[ \t]|\{"| CDX ')
_LEGEND = re.compile(rb"CDX((?:\s+[A-Za-z])+)")
_SPACED_TYPE = re.compile(r"(;) +(?=charset=)", re.I)
_REMARKS = (b"!", b"@", b"#")
_BOM = b"\xef\xbb\xbf"
# The layouts in use without a legend, by their number of fields. The first is what CDX servers answer.
_LEGENDS = {7: "NbamskS", 9: "NbamskrVg", 10: "NbamskrMVg", 11: "NbamskrMSVg"}
_LETTERS = {"urlkey": "N", "timestamp": "b", "redirect": "r", "digest": "k", "filename": "g", "offset": "V"}
_LETTERS |= {"url": "a", "original": "a", "mime": "m", "mimetype": "m", "status": "s", "statuscode": "s"}
_NOTHING = ("-", "", None)
_ARRAYS_START = re.compile(rb'(?:\xef\xbb\xbf)?\s*\[\s*\[\s*"')
_ARRAY_END = re.compile(rb'(?:(?<!\\)"|[,\s]null)\s*\](?=\s*[,\]]|\s*\Z)')
_BETWEEN_ARRAYS = b"[], \t\r\n" + _BOM
_METHOD_IN_KEY = re.compile(r"[?&]__wb_method=(\w+)")  # where pywb and Browsertrix put it
_RESUME_KEY = re.compile(rb'\n\s*\n([^\s"{\[\]]+)\s*\Z|\[\s*\]\s*,\s*\[\s*("[^"]+")\s*\]\s*\]\s*\Z')


class Entry(NamedTuple):
    url: str
    date: str
    media_type: str | None
    status: str | None
    digest: str | None
    redirect: str | None
    file: str | None
    offset: str | None
    method: str | None = None


def index_lines(stream: Stream) -> Iterator[Item]:
    with suppress(Damaged):
        stream.peek(1)
        if _ARRAYS_START.match(stream.peek(64, within_member=True)):
            return _arrays(stream)
    stream.restart()
    return _lines(stream)


def resume_key_in(answer: bytes) -> str | None:
    """What the Wayback Machine puts last, after a blank line or an empty array, if it has more."""
    match = _RESUME_KEY.search(answer[-16384:])
    key = match and (match[1] or match[2][1:-1].replace(rb"\/", b"/"))
    return key.decode(errors="replace") if key else None


def _lines(stream: Stream) -> Iterator[Item]:
    legend, follows_blank = None, False
    while True:
        offset = stream.offset
        try:
            line = stream.take_through(_LINE_END, _LINE_BYTES, within_member=True) or _line_at_an_end(stream)
        except Damaged as damage:
            yield Skipped(Skip.DAMAGED, offset, str(damage))
            if stream.scan_to(_NEXT_LINE):
                continue
            return
        if not line:
            return
        line = line.removeprefix(_BOM).strip()
        is_resume_key = follows_blank and len(line.split()) == 1 and not line.startswith(b"{")
        follows_blank = not line
        if match := _LEGEND.fullmatch(line):
            legend = "".join(match[1].decode().split())
        elif line and not line.startswith(_REMARKS) and not is_resume_key:
            yield IndexLine(offset, line, legend)


def _line_at_an_end(stream: Stream) -> bytes:
    """Some writers end a gzip member without a newline, and others in the middle of a line."""
    line = b""
    while stream.peek(1):
        if rest := stream.take_through(_LINE_END, _LINE_BYTES, within_member=True):
            return line + rest
        line += stream.take(_LINE_BYTES)
        if len(line) >= _LINE_BYTES:
            raise Damaged("the line has no end")
        if (line.endswith(b"}") or len(line.split()) > 2) and _LINE_START.match(stream.next_member()):
            break
    return line


def _arrays(stream: Stream) -> Iterator[Item]:
    """The Wayback Machine's JSON, laid out in any way: an array of names, then one of values for each capture."""
    legend = None
    try:
        while piece := stream.take_through(_ARRAY_END, _LINE_BYTES):
            row, offset = b"[" + piece.lstrip(_BETWEEN_ARRAYS), stream.offset - len(piece) * (not stream.is_packed)
            if b'"timestamp"' in row and "b" in (letters := _legend_of(row)):
                legend = letters
            elif b"," in row:  # a resume key stands alone
                yield IndexLine(offset, row, legend)
        if stream.peek(_LINE_BYTES).strip(_BETWEEN_ARRAYS):
            raise Damaged("its JSON is damaged or cut off")
    except Damaged as damage:
        yield Skipped(Skip.DAMAGED, stream.offset, str(damage))


def _legend_of(names: bytes) -> str:
    with suppress(ValueError):
        return "".join(_LETTERS.get(str(name), "-") for name in _json(names.decode(errors="replace")))
    return ""


def entry_in(line: bytes, legend: str | None) -> Entry:
    """Raises ValueError with the reason."""
    text = line.decode(errors="surrogateescape")
    if text.startswith('["'):
        row = _by_letter(_json(text), legend or _LEGENDS[7])
    else:
        *before, last = [text] if text.startswith("{") else text.split(None, 2)
        row = _json_fields(last, before) if last.startswith("{") else _fields(text, legend)
    url, date, *rest = (None if (value := row.get(letter)) in _NOTHING else str(value) for letter in "abmskrgV")
    if not url or not date:
        raise ValueError("it gives no URL or no date")
    in_key = _METHOD_IN_KEY.search(str(row.get("N"))) if "__wb_method" in text else None
    method = row.get("method") or (in_key and in_key[1])
    return Entry(url, date, *rest, method=str(method).upper() if method else None)  # type: ignore[misc]


def _json(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise ValueError("its JSON is damaged") from None


def _json_fields(text: str, key_and_date: list[str]) -> dict[str, object]:
    row = _json(text)
    known = {letter: row[name] for name, letter in _LETTERS.items() if name in row}
    return dict(zip("bN", reversed(key_and_date), strict=False)) | known | {"method": row.get("method")}


def _fields(text: str, legend: str | None) -> dict[str, object]:
    values = _SPACED_TYPE.sub(r"\1", text).split("\t" if "\t" in text else None)
    legend = legend or _LEGENDS.get(len(values), "")
    url_at = legend.find("a")
    if url_at < 0 or len(values) < len(legend):
        raise ValueError("it lacks some of its fields")
    url_end = url_at + 1 + len(values) - len(legend)  # old indexers left spaces in URLs
    return _by_letter([*values[:url_at], " ".join(values[url_at:url_end]), *values[url_end:]], legend)


def _by_letter(values: list[Any], legend: str) -> dict[str, object]:
    if len(values) != len(legend):
        raise ValueError("it lacks some of its fields")
    return dict(zip(legend, values, strict=True))
