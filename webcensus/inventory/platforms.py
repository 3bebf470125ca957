"""Tell what a site is made with, by the signs in `platforms.csv` and in a census's own file of that name.

The signs that ship are model-labelled.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import re2

from webcensus.errors import Refused
from webcensus.lists.cells import is_comment
from webcensus.lists.table import Cells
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
    """Refuses every unusable line, with its number."""
    from webcensus.lists.formats import tables_in  # its readers are slow to load

    signs, problems = [], []
    for table in tables_in(str(path), None, is_header=_is_header):
        header = table.keys
        for number, cells in table.rows:
            if not header:  # what stands above the header is a title
                header = cells if _is_header(cells) else ()
            elif not is_comment(cells):
                named = dict(zip(map(str.lower, header), cells, strict=False))
                sign = Sign(named.get("platform", ""), named.get("place", "").lower(), named.get("pattern", ""))
                fault = "put a pattern that holds a comma in double quotes" if any(cells[len(header) :]) else None
                if fault := fault or _fault_of(sign):
                    problems.append(f"{table.name} {table.unit} {number}: {fault}")
                signs.append(sign)
        if table.uncommented and not _is_header(header):
            raise Refused(f"{path} has no header. Begin it with the line `{','.join(Sign._fields)}`.")
    if problems:
        raise Refused("\n".join(problems))
    return signs


def _is_header(cells: Cells) -> bool:
    return set(map(str.lower, cells)) >= set(Sign._fields)


def _fault_of(sign: Sign) -> str | None:
    if not all(sign):
        return "give a platform, a place and a pattern"
    if sign.place not in _PLACES:
        return "the place must be generator, header or file"
    try:
        re2.compile(sign.pattern, _options())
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
