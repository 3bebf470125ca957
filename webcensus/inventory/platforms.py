"""Tell what a site is made with, by the signs in `platforms.csv` and in a census's own file of that name.

The signs that ship are model-labelled.
"""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import re2

from webcensus.errors import Refused
from webcensus.web.sites import site_of
from webcensus.web.urls import host_of, path_of

_SHIPPED = Path(__file__).with_name("platforms.csv")
_PLACES = ("generator", "header", "file")  # the surest first


class Sign(NamedTuple):
    platform: str
    place: str
    pattern: str


def _options() -> re2.Options:
    options = re2.Options()
    options.case_sensitive, options.log_errors = False, False
    return options


def read_signs(path: Path) -> list[Sign]:
    """Refuses any unusable line, with its number."""
    try:
        lines = csv.reader(io.StringIO(path.read_text(encoding="utf-8-sig"), newline=""))
        rows = [(lines.line_num, [cell.strip() for cell in row]) for row in lines if "".join(row).strip()]
    except (UnicodeError, csv.Error, OSError) as error:
        raise Refused(f"{path} cannot be read as CSV in UTF-8 ({error}).") from None
    if rows and tuple(map(str.lower, rows[0][1])) != Sign._fields:
        raise Refused(f"{path} line {rows[0][0]}: the first line must be `{','.join(Sign._fields)}`")
    if faults := [f"{path} line {number}: {fault}" for number, cells in rows[1:] if (fault := _fault_of(cells))]:
        raise Refused("\n".join(faults))
    return [Sign(platform, place.lower(), pattern) for _, (platform, place, pattern) in rows[1:]]


def _fault_of(cells: list[str]) -> str | None:
    if len(cells) != len(Sign._fields) or not all(cells):
        return "give a platform, a place and a pattern; put a pattern that holds a comma in double quotes"
    if cells[1].lower() not in _PLACES:
        return "the place must be generator, header or file"
    try:
        re2.compile(cells[2], _options())
    except re2.error as error:
        return f"the pattern is no regular expression that RE2 takes ({error.args[0].decode(errors='replace')})"
    return None


class Platforms:
    def __init__(self, own_file: Path) -> None:
        own = read_signs(own_file) if own_file.exists() else []
        self._signs = own + sorted(read_signs(_SHIPPED), key=lambda sign: _PLACES.index(sign.place))
        # One pass for each place, in time that is linear in the text, whatever a user's pattern is.
        self._sets = {place: re2.Set.SearchSet(_options()) for place in _PLACES}
        self._numbers: dict[str, list[int]] = {place: [] for place in _PLACES}
        for number, sign in enumerate(self._signs):
            self._sets[sign.place].Add(sign.pattern)
            self._numbers[sign.place].append(number)
        try:
            for patterns in self._sets.values():
                patterns.Compile()
        except re2.error:
            raise Refused(f"{own_file}: its patterns are too large together.") from None

    def of_page(self, url: str, generator: str, headers: Mapping[str, str], files: Iterable[str]) -> str | None:
        """That of the first sign that fits. `files` are the URLs of its scripts and style sheets."""
        site = site_of(host_of(url))
        texts = {
            "generator": generator.splitlines(),
            "header": [f"{name}: {line}" for name, value in headers.items() for line in value.split("\n")],
            "file": [path_of(each) if site_of(host_of(each)) == site else each.partition("://")[2] for each in files],
        }
        found = (
            self._numbers[place][match]
            for place, patterns in self._sets.items()
            for text in texts[place]
            for match in patterns.Match(text) or ()
        )
        first = min(found, default=None)
        return None if first is None else self._signs[first].platform


def platform_of_host(home: str | None, sampled: Sequence[str | None]) -> str | None:
    """Its home page's, or else the one that most of its sampled pages have. A blog in a corner does not make it one."""
    if home or not sampled:
        return home
    [(commonest, pages)] = Counter(sampled).most_common(1)
    return commonest if 2 * pages > len(sampled) else None
