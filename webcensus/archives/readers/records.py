"""What the readers of archives yield."""

from dataclasses import dataclass
from enum import StrEnum


class Skip(StrEnum):
    """Why a record gave no capture."""

    BOOKKEEPING = "bookkeeping"
    OTHER_SCHEME = "other_scheme"
    OTHER_METHOD = "other_method"
    DERIVED = "derived"
    EMPTY = "empty"
    OUTSIDE_SUFFIX = "outside_suffix"
    EXCLUDED = "excluded"
    FORGOTTEN = "forgotten"
    OUTSIDE_DATES = "outside_dates"
    DAMAGED = "damaged"


@dataclass(slots=True)
class Record:
    """A record of a WARC or an ARC. Fields go by their WARC names, in lower case."""

    offset: int
    fields: dict[str, str]
    block: bytes  # its start, if it is very long
    length: int
    is_at_offset: bool = True  # False if its gzip member begins with another record, so that nobody can seek to it
    has_body: bool = True  # False if a WAT told of it


@dataclass(slots=True)
class IndexLine:
    offset: int
    line: bytes
    legend: str | None  # the letters of the last ` CDX` line


@dataclass(slots=True)
class Skipped:
    reason: Skip
    offset: int | None = None
    detail: str | None = None
    records: int = 1


Item = Record | IndexLine | Skipped
