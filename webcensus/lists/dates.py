"""Dates as people and archives write them. Times without a zone are in UTC."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta

from dateutil import parser
from dateutil.relativedelta import relativedelta

from webcensus.errors import Refused

FIRST_YEAR = 1990  # of the web

_STAMP = re.compile(r"\d{4}(?:\d\d){0,5}|\d{17}", re.ASCII)
_DAY_OF_YEAR = re.compile(r"(\d{4})-(\d\d)-(3[2-9]|[4-9]\d|\d{3})(?=T)", re.ASCII)
_DAY_AND_MONTH = re.compile(r"(\d\d?)([/.-])(\d\d?)\2\d{2,4}\b")
_UNITS = ("year", "month", "day", "hour", "minute", "second")
_EARLY, _LATE = datetime(2000, 1, 1, tzinfo=UTC), datetime(2004, 12, 28, 23, 59, 59, tzinfo=UTC)


class AmbiguousDate(ValueError):
    pass


def archived_moment(text: str) -> datetime:
    """A WARC's ISO date, or the digits of an ARC or an index. Raises ValueError."""
    text = text.strip()
    text = text.replace("-", "") if len(text) == len("2012-06") else text
    if _STAMP.fullmatch(text):
        digits = text[:14] + "00000101000000"[len(text) :]
        text = f"{digits[:8]}T{digits[8:]}.{text[14:] or 0}"
    elif match := _DAY_OF_YEAR.match(text):  # ClueWeb09's writer had `DD` for `dd` in its format
        day = date(int(match[1]), 1, 1) + timedelta(int(match[3]) - 1)
        text = f"{day}{text[match.end() :]}" if (day.year, day.month) == (int(match[1]), int(match[2])) else text
    moment = datetime.fromisoformat(text)
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


def is_day_first(text: str) -> bool | None:
    """What a date such as 30/04/2008 shows of its writer's order; None if nothing."""
    match = _DAY_AND_MONTH.match(text.strip())
    if not match:
        return None
    return False if int(match[3]) > 12 else True if int(match[1]) > 12 or match[2] == "." else None


def span_of(text: str, *, day_first: bool | None = None) -> tuple[datetime, datetime]:
    """The first moment of the year, month, day or second that `text` names, and the first one after it."""
    text = text.strip()
    if _STAMP.fullmatch(text):
        return _span(archived_moment(text), _UNITS[min(len(text) // 2 - 2, 5)])
    match, day_first = _DAY_AND_MONTH.match(text), is_day_first(text) if day_first is None else day_first
    if match and day_first is None and int(match[1]) != int(match[3]):
        raise AmbiguousDate("the day and the month could be either way round")
    if len(text) < 60:
        with suppress(ValueError, OverflowError):
            # What the text leaves out comes from the default, so two defaults tell how exact it is.
            early, late = (
                parser.parse(text, default=each, dayfirst=bool(match and day_first)) for each in (_EARLY, _LATE)
            )
            named = [unit for unit in _UNITS if getattr(early, unit) == getattr(late, unit)]
            if "year" in named:
                return _span(early, named[-1])
    raise ValueError("not a date")


def dates_between(
    first: str | None, last: str | None, names: tuple[str, str] = ("--from", "--to")
) -> tuple[datetime | None, datetime | None]:
    """The first moment of `first`, and the first one after `last`. A wrong one is refused by its name."""
    since = _span_given(names[0], first)[0] if first else None
    before = _span_given(names[1], last)[1] if last else None
    if since and before and since >= before:
        raise Refused(f"{names[0]} {first} is later than {names[1]} {last}.")
    return since, before


def _span_given(name: str, text: str) -> tuple[datetime, datetime]:
    try:
        return span_of(text)
    except ValueError as error:
        raise Refused(f"{name} takes a year, a month or a day, such as 2008-04-30, not '{text}': {error}.") from None


def is_in_web_time(moment: datetime, now: datetime) -> bool:
    return moment.year >= FIRST_YEAR and moment <= now + timedelta(days=1)


def _span(start: datetime, unit: str) -> tuple[datetime, datetime]:
    return start.astimezone(UTC), (start + relativedelta(**{f"{unit}s": 1})).astimezone(UTC)
