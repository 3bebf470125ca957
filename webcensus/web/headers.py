"""Headers, as HTTP and WARC write them."""

import re
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

HEAD_END = re.compile(rb"\n\r?\n")
_HEADER = re.compile(rb"\n([\w!#$%&'*+.^`|~-]++)[ \t]*+:[ \t]*+(.*\S|)")
_FOLD = re.compile(rb"\r?\n[ \t]+")
_DATE_LENGTH = 64
_LENGTH_DIGITS = 12  # a terabyte or more is no file's size, and would swamp every total
_YEAR_SECONDS = 365 * 86400.0


def header_pairs(head: bytes) -> list[tuple[bytes, bytes]]:
    """The names and values below the first line. Like a browser, it passes over lines that are no header."""
    if b"\n " in head or b"\n\t" in head:  # a value goes on in the next line
        head = _FOLD.sub(b" ", head)
    return _HEADER.findall(head)


def retry_after_seconds(retry_after: str, date: str | None, now: datetime) -> float | None:
    """How long a server asks to be left alone. A date counts from the server's own clock."""
    retry_after = retry_after.strip()
    if retry_after.isascii() and retry_after.replace(".", "", 1).isdigit():
        return min(float(retry_after), _YEAR_SECONDS)
    until = http_moment(retry_after)
    if until is None:
        return None
    return min(max((until - (http_moment(date or "") or now)).total_seconds(), 0.0), _YEAR_SECONDS)


def http_moment(http_date: str) -> datetime | None:
    try:
        moment = parsedate_to_datetime(http_date[:_DATE_LENGTH])
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None


def is_whole_range(content_range: str) -> bool:
    whole = re.fullmatch(r"bytes 0-(\d{1,18})/(\d{1,18})", content_range)
    return bool(whole and int(whole[1]) + 1 == int(whole[2]))


def content_length(value: str | None) -> int | None:
    value = (value or "").strip()
    return int(value) if value.isascii() and value.isdigit() and len(value) <= _LENGTH_DIGITS else None
