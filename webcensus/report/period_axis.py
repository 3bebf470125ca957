"""Where periods lie on a chart's axis of time."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise

_CALENDAR = re.compile(r"(\d{4})(?:-(Q?)(\d+))?")


def places_of(periods: Sequence[str]) -> dict[str, float]:
    """From 0 to 1. Years, quarters and months that an archive lacks leave room; a round takes one step."""
    steps = (1 if a is None or b is None else max(b - a, 1) for a, b in pairwise(map(_number_of, periods)))
    places = list(accumulate(steps, initial=0))
    return {period: place / max(places[-1], 1) for period, place in zip(periods, places, strict=False)}


def _number_of(period: str) -> int | None:
    if not (match := _CALENDAR.fullmatch(period)):
        return None
    year, is_quarter, part = match.groups()
    return int(year) * (4 if is_quarter else 12) + int(part) if part else int(year)
