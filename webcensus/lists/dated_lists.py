"""Lists of old URLs, with the date on which each was seen and perhaps its ssdeep fingerprint."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache

from webcensus.errors import Refused
from webcensus.lists.cells import FINGERPRINT, quoted
from webcensus.lists.dates import AmbiguousDate, is_day_first, is_in_web_time, span_of
from webcensus.lists.reader import Entry, read_list
from webcensus.lists.source import name_of
from webcensus.store.rows import now
from webcensus.web.typed import TypedUrl

_SAMPLE = 200
_DATE_HEADING = re.compile(
    r"(?:^|[\W_])(?:date|datetime|timestamp|year|crawled|captured|archived|seen|access|accessed|visited)(?:$|[\W_])",
    re.I,
)
_UNIX_TIME = re.compile(r"1[0-8]\d{8}", re.ASCII)
_NUMBER = re.compile(r"\d{1,3}|\d{5}|\d*[.,]\d*")  # a status or a score, which a lenient reader takes for a year


@dataclass(frozen=True, slots=True)
class DatedUrl:
    typed: TypedUrl
    seen_at: datetime | None  # the middle of the day, month or year that was given
    fingerprint: str | None


def read_dated_list(path: str, column: str | None, date_column: str | None) -> tuple[list[DatedUrl], list[str], str]:
    """The URLs, a problem for each line that was left out, and the date column if there is one."""
    listing, name = read_list(path, column), name_of(path)
    entries, problems = listing.entries, listing.problems
    dates = _date_label(entries, name, date_column)
    prints = next(iter(_labels_where(entries, lambda cell: bool(FINGERPRINT.fullmatch(cell)))), None)
    orders = {is_day_first(cell) for cell in {entry.labels.get(dates, "") for entry in entries}} - {None}
    if len(orders) > 1:
        raise Refused(f"{name}: some dates put the day first and others the month. Write them as YYYY-MM-DD.")
    moment_of = cache(lambda cell: _middle(cell, next(iter(orders), None)))
    urls = []
    for entry in entries:
        cell = entry.labels.get(dates, "")
        try:
            urls.append(DatedUrl(entry.typed, moment_of(cell) if cell else None, entry.labels.get(prints or "")))
        except AmbiguousDate as reason:
            raise Refused(f"{name} line {entry.line}: in {quoted(cell)} {reason}. Write dates as YYYY-MM-DD.") from None
        except ValueError as reason:
            problems.append(f"{name} line {entry.line}: {quoted(cell)}: {reason}")
    if not urls:
        raise Refused(f"{name} holds no usable date ({problems[-1]}). Write dates as YYYY-MM-DD.")
    return urls, problems, dates


def _middle(cell: str, day_first: bool | None) -> datetime:
    if _NUMBER.fullmatch(cell):
        raise ValueError("not a date")
    if _UNIX_TIME.fullmatch(cell):
        cell = datetime.fromtimestamp(int(cell), UTC).isoformat()
    start, end = span_of(cell, day_first=day_first)
    if not is_in_web_time(start, now()):
        raise ValueError("a date before 1990 or in the future")
    return min(start + (min(end, now()) - start) / 2, now()).replace(microsecond=0)


def _is_date(cell: str) -> bool:
    with suppress(ValueError):
        return bool(_middle(cell, day_first=is_day_first(cell) is not False))
    return False


def _labels_where(entries: list[Entry], fits: Callable[[str], bool], share: float = 0.5) -> list[str]:
    """The columns in which so large a share of the filled cells fit."""
    cells: dict[str, list[str]] = {}
    for entry in entries[:: len(entries) // _SAMPLE + 1]:
        for label, cell in entry.labels.items():
            cells.setdefault(label, []).append(cell)
    return [label for label, filled in cells.items() if sum(map(fits, filled)) >= share * len(filled)]


def _date_label(entries: list[Entry], name: str, chosen: str | None) -> str:
    """Empty if the list has no dates."""
    labels = list(dict.fromkeys(label for entry in entries for label in entry.labels))
    if chosen is not None:
        wanted = {chosen.casefold().strip(), f"column_{chosen}"}
        if named := [label for label in labels if label.casefold() in wanted] or [""] * ("none" in wanted):
            return named[0]
        raise Refused(f"{name} has no column {quoted(chosen)}; --date-column takes none or one of: {_shown(labels)}")
    dated = _labels_where(entries, _is_date)
    headed = [label for label in labels if _DATE_HEADING.search(label)]
    candidates = [label for label in dated if label in headed] or _labels_where(entries, _is_date, 0.8)
    if len(candidates) > 1:
        raise Refused(f"{name}: more than one column holds dates: {_shown(candidates)}. Choose with --date-column.")
    if headed and not candidates:
        example = next(entry.labels[headed[0]] for entry in entries if headed[0] in entry.labels)
        raise Refused(
            f"{name}: the column {quoted(headed[0])} holds {quoted(example)}, which is no date since 1990. "
            "Write dates as YYYY-MM-DD, or give --date-column none."
        )
    return candidates[0] if candidates else ""


def _shown(labels: list[str]) -> str:
    return ", ".join(map(quoted, labels[:20]))
