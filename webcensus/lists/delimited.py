"""Text as a table: which character parts its columns, if any does.

`csv.Sniffer` cannot tell: URLs hold commas and semicolons of their own, and titles hold anything.
So each delimiter is judged by what it does to the lines that hold URLs.
"""

import re
from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto

from webcensus.errors import Refused
from webcensus.lists import limits
from webcensus.lists.cells import is_comment, is_url, is_url_heading, quoted
from webcensus.lists.splitting import split_lines
from webcensus.lists.table import Cells, Table, filled_rows, sample_of

_EXCEL_HINT = re.compile(r'\s*"?sep=([^\w\n"])"?[,;\t ]*$', re.I | re.M)
_SAMPLED_LENGTH = 20_000
_PARAMETER = re.compile(r"[^\s,;|]+=")


class _Line(Enum):
    ONE_URL = auto()
    CELLS = auto()
    EITHER = auto()  # https://a.example/x,1


@dataclass(frozen=True)
class _Reading:
    """What one delimiter makes of a sample of the lines."""

    delimiter: str
    above: Cells  # the likeliest header among the rows above the first URL
    rows: list[Cells]  # those that hold a URL
    kinds: Counter[_Line]

    @property
    def widths(self) -> Counter[int]:
        return Counter(map(len, self.rows))

    @property
    def has_header(self) -> bool:
        if len(self.above) < 2 or self.delimiter == " ":
            return False
        is_full = len(self.above) == self.widths.most_common(1)[0][0] and not self.kinds[_Line.ONE_URL]
        return is_full or any(map(is_url_heading, self.above))

    @property
    def is_table(self) -> bool:
        cells, either, whole = (self.kinds[kind] for kind in (_Line.CELLS, _Line.EITHER, _Line.ONE_URL))
        return self.has_header or (cells >= max(1, whole) and cells + either > whole)

    @property
    def is_undecided(self) -> bool:
        """Every line has the same number of cells, and every line is also one good URL."""
        return self.kinds[_Line.EITHER] == len(self.rows) and len(self.widths) == 1

    @property
    def merit(self) -> tuple[bool, int, int]:
        """A header, then rows of one width, then URLs that drag no other cell along."""
        url_length = sum(len(next(filter(is_url, cells))) for cells in self.rows)
        return self.has_header, self.widths.most_common(1)[0][1], -url_length


def delimited_table(text: str, name: str, column: str | None) -> Table:
    lines = text.split("\n")
    if hint := _EXCEL_HINT.match(text):
        lines[hint[0].count("\n")] = ""
    delimiter = hint[1] if hint else _delimiter_of(lines, name, column)
    limits.check_cells(name, text.count(delimiter) if delimiter else 0)
    return Table(name, "line", filled_rows(split_lines(lines, delimiter)))


def _delimiter_of(lines: list[str], name: str, column: str | None) -> str | None:
    lines = [line[:_SAMPLED_LENGTH] for line in sample_of(lines)]
    text = "".join(lines)
    readings = [_reading(lines, delimiter) for delimiter in "\t,;| " if delimiter in text]
    readings = [reading for reading in readings if reading.rows]
    most = max((len(reading.rows) for reading in readings), default=0)
    tables = [reading for reading in readings if reading.is_table and len(reading.rows) * 2 > most]
    # Spaces are in labels and padding too, so they part columns only where nothing else does.
    tables = [reading for reading in tables if reading.delimiter != " "] or tables
    if tables:
        return max(tables, key=lambda reading: reading.merit).delimiter
    undecided = next((reading for reading in readings if reading.is_undecided), None)
    if undecided is None or is_url_heading(undecided.delimiter.join(undecided.above)):
        return None
    if column is not None:
        return undecided.delimiter
    raise Refused(
        f"{name}: {quoted(undecided.delimiter.join(undecided.rows[0]))} may be one URL, or columns parted by "
        f"{undecided.delimiter!r}. Give --column 1 for columns, or add a first line `url` for whole lines"
    )


def _reading(lines: list[str], delimiter: str) -> _Reading:
    above: Cells = ()
    rows: list[Cells] = []
    kinds: Counter[_Line] = Counter()
    for number, cells in filled_rows(split_lines(lines, delimiter)):
        if is_comment(cells) and (cells[0] != "#" or delimiter == " " or rows):
            continue
        if any(map(is_url, cells)):
            rows.append(cells)
            kinds[_kind_of(lines[number - 1], cells, delimiter)] += 1
        elif not rows and (any(map(is_url_heading, cells)) or not any(map(is_url_heading, above))):
            above = cells
    return _Reading(delimiter, above, rows, kinds)


def _kind_of(line: str, cells: Cells, delimiter: str) -> _Line:
    if len(cells) == 1 or (cells[1].startswith("#") and f" {cells[1]}" in line):
        return _Line.ONE_URL
    if not is_url(line.strip()) or '"' in line:
        return _Line.CELLS
    if delimiter != " " and " " in line.strip():
        return _Line.CELLS
    if _PARAMETER.match(cells[1]):  # ;jsessionid=1, or ?ids=1,2&page=3
        return _Line.ONE_URL
    if cells[0].endswith("/") or not cells[-1] or "://" in cells[1]:
        return _Line.CELLS
    return _Line.EITHER
