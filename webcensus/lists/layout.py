"""Where a table's header and its URL column are."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from webcensus.errors import Refused
from webcensus.lists import limits
from webcensus.lists.cells import is_comment, is_url, is_url_heading, quoted
from webcensus.lists.table import Cells, Row, Table, cell_at, sample_of

_TOP_ROWS = 100  # how far down a header is looked for
_COLUMN_NUMBER = re.compile(r"(?:column[_ ])?([0-9]{1,6})")
_VALUE = re.compile(r"[\d\s.,:/+%-]+|.*(?://|@).*")  # a number, a date, a broken URL


class NoSuchColumn(Refused):
    """The column that the user named is not in this table; another sheet may have it."""


@dataclass(frozen=True)
class Layout:
    url_column: int
    header: Cells  # empty if there is none
    header_line: int  # rows down to this one are not data
    width: int  # how many cells a row should have at most
    is_list: bool  # headed or filled like one, unlike notes that cite a URL

    def name_of(self, index: int) -> str:
        """The header as written, unless it is empty or taken."""
        name = cell_at(self.header, index)
        return name if name and self.header.index(name) == index else f"column_{index + 1}"


def layout_of(table: Table, column: str | None, label_columns: Collection[str]) -> Layout | None:
    """None if the table has no rows, or no column of URLs was named or found."""
    sample = [cells for _, cells in sample_of(table.rows) if table.keys or not is_comment(cells)]
    if not sample:
        return None
    limits.check_columns(table.name, max(map(len, sample)))
    if column is not None:
        index, header = _chosen_column(table, sample, column)
    else:
        candidates = _candidates(sample, _named_columns(table, label_columns)[0])
        if not candidates:
            return None
        index, header = candidates[0], _header(table, sample, candidates[0])
        if len(candidates) > 1:
            raise Refused(
                f"{table.name}: more than one column holds URLs: {_described(candidates, header, sample)}. "
                "Choose one with --column, by name or number"
            )
    line, names = header or (0, ())
    usual_width = Counter(map(len, sample)).most_common(1)[0][0]
    urls = sum(is_url(cell_at(cells, index)) for cells in sample)
    is_list = urls * 2 > len(sample) or (urls > 0 and is_url_heading(cell_at(names, index)))
    return Layout(index, names, line, max(len(names), usual_width), is_list)


def _candidates(sample: list[Cells], excluded: Collection[int] = ()) -> list[int]:
    """The column with most URLs, and its rivals. A few names like `Login.gov` make no rival."""
    filled: Counter[int] = Counter()
    urls: Counter[int] = Counter()
    for cells in sample:
        for index, cell in enumerate(cells):
            if cell and index not in excluded:
                filled[index] += 1
                if is_url(cell):
                    urls[index] += 1
    most = max(urls.values(), default=0)
    return [
        index
        for index, count in sorted(urls.items())
        if count * 2 > most or (count * 2 > filled[index] and count * 10 > most)
    ]


def _chosen_column(table: Table, sample: list[Cells], column: str) -> tuple[int, Row | None]:
    width = max(len(table.keys or ()), *map(len, sample))
    number = _COLUMN_NUMBER.fullmatch(_folded(column))
    if number and 1 <= int(number[1]) <= width:
        return int(number[1]) - 1, _header(table, sample, int(number[1]) - 1)
    indexes, header = _named_columns(table, [column])
    if len(indexes) == 1:
        return indexes[0], header
    if indexes:
        choices = _described(indexes, header, sample)
        raise Refused(f"{table.name}: several columns have that name: {choices}. Give --column a number")
    header = _header(table, sample, next(iter(_candidates(sample)), 0))
    choices = _described(list(range(width)), header, sample)
    raise NoSuchColumn(f"{table.name} has no column {quoted(column)}; --column takes one of: {choices}")


def _named_columns(table: Table, names: Collection[str]) -> tuple[list[int], Row | None]:
    """The columns headed by any of `names`, and the row that heads them."""
    wanted = set(map(_folded, names)) - {""}
    rows = [(0, table.keys)] if table.keys else map(_uncommented, _top_rows(table))
    headers = [
        (line, cells)
        for line, cells in rows
        if wanted.intersection(map(_folded, cells))
        and (table.keys or not any(is_url(cell) for cell in cells if _folded(cell) not in wanted))
    ]
    if not headers:
        return [], None
    header = max(headers, key=lambda row: _filled(row[1]))
    return [index for index, cell in enumerate(header[1]) if _folded(cell) in wanted], header


def _header(table: Table, sample: list[Cells], index: int) -> Row | None:
    """The header, told apart from titles above it and from unusable rows below it."""
    if table.keys:
        return 0, table.keys
    top = _top_rows(table)
    url_rows = [n for n, (_, cells) in enumerate(top) if is_url(cell_at(cells, index)) and not is_comment(cells)]
    first, _, third = [*url_rows, len(top), len(top), len(top)][:3]
    above = [row for row in top[:first] if not is_comment(row[1])]
    width = max(2, Counter(map(_filled, sample)).most_common(1)[0][0])

    headed = [row for row in above if is_url_heading(cell_at(row[1], index))]
    if all(_filled(cells) < 2 for _, cells in headed):
        # A header may start with `#`, and a title such as `Source:` may put a URL above it.
        headed += [
            (line, cells)
            for line, cells in map(_uncommented, top[:third])
            if _filled(cells) >= width and is_url_heading(cell_at(cells, index)) and not any(map(is_url, cells))
        ]
    plausible = [row for row in above if _could_be_header(row[1], index, width, sample)]
    # Of equals, the last with a usual heading; failing that the first, so that the others are reported.
    return max([*reversed(headed), *plausible], key=lambda row: min(_filled(row[1]), width), default=None)


def _top_rows(table: Table) -> list[Row]:
    """Where a header may be: from the last of any opening comments, however many those are."""
    start = next((n for n, (_, cells) in enumerate(table.rows) if not is_comment(cells)), 0)
    return table.rows[max(0, start - 1) : start + _TOP_ROWS]


def _could_be_header(cells: Cells, index: int, width: int, sample: list[Cells]) -> bool:
    """For headings in any language: words across the table that do not come again below."""
    if not cell_at(cells, index) or _filled(cells) < max(2, width - 1) or any(map(_VALUE.fullmatch, cells)):
        return False
    others = (row for row in sample if row != cells)
    return not any(cell and cell == below for row in others for cell, below in zip(cells, row, strict=False))


def _uncommented(row: Row) -> Row:
    """`# url,name` as a header. In `#,url` and `# of visits,url` the mark is part of a name."""
    line, (first, *rest) = row
    name = first.lstrip("# ")
    return (line, (name, *rest)) if any(rest) and is_url_heading(name) else row


def _described(indexes: list[int], header: Row | None, sample: list[Cells]) -> str:
    def described(index: int) -> str:
        if header and (name := cell_at(header[1], index)):
            return f"{quoted(name)} (column {index + 1})"
        cells = [cell_at(row, index) for row in sample]
        return f"column {index + 1} (such as {quoted(next(filter(is_url, cells), cells[-1]))})"

    return ", ".join(map(described, indexes[:20])) + (", …" if len(indexes) > 20 else "")


def _filled(cells: Cells) -> int:
    return len(cells) - cells.count("")


def _folded(name: str) -> str:
    return " ".join(name.split()).casefold()
