"""Numbers as people read them."""

import re

NOT_OBSERVED = "–"

# A spreadsheet runs a cell that starts like this. The spaces are spelt out, since DuckDB's \s has only ASCII's.
FORMULA = "^([\t-\r \x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff]*[=+\\-@＝＋－＠]|[\t\r])"


def as_text_in_a_spreadsheet(cell: object) -> object:
    return re.sub(FORMULA, r"'\1", cell) if isinstance(cell, str) else cell


def figure(value: float | None, unit: str = "count") -> str:
    if value is None:
        return NOT_OBSERVED
    if unit == "share":
        # Rounding must not turn a few into none, or nearly all into all.
        return "<0.1%" if 0 < value < 0.0005 else ">99.9%" if 0.9995 <= value < 1 else f"{value:.1%}"
    if unit == "bytes":
        for name, size in (("TB", 1e12), ("GB", 1e9), ("MB", 1e6)):
            if value >= size:
                return f"{value / size:,.1f} {name}"
        return f"{value:,.0f} bytes"
    return f"{value:,.1f}" if unit == "mean" else f"{value:#.3g}" if unit == "rank" else f"{value:,.0f}"


def counted(count: float | None, noun: str) -> str:
    return f"{figure(count)} {noun}{'' if count == 1 else 's'}"
