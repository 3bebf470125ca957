"""Where a table's header and its URL column are."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import takewhile
from statistics import multimode

from webcensus.errors import Refused
from webcensus.lists.cells import is_comment, is_url, is_url_heading, quoted
from webcensus.lists.limits import check_size
from webcensus.lists.table import Cells, Row, Table, cell_at, sample_of

_TOP_ROWS = 100  # how far down a header is looked for
_VALUE = re.compile(r"[\d\s.,:/+%-]+|.*(?://|@).*")  # a number, a date, a broken URL


class Layout:
    """Judged from a sample of the rows. `url_column` is None if no column is called `column`, or none holds URLs."""

    def __init__(self, table: Table, column: str | None, label_columns: Collection[str]) -> None:
        self.table = table
        self.sample = [cells for _, cells in sample_of(table.uncommented)]
        self.urls = Counter(index for cells in self.sample for index, cell in enumerate(cells) if is_url(cell))
        self.header_line, self.header = (0, table.keys) if table.keys else self._header(_folded(column or ""))
        self.columns = range(max(map(len, [self.header, *self.sample])))
        check_size(table.name, columns=len(self.columns))
        found = self._found(label_columns) if column is None else self._named(_folded(column))
        if len(found) > 1:
            fault = "more than one column holds URLs" if column is None else "several columns have that name"
            raise Refused(f"{table.name}: {fault}: {self.described(found)}. Give --column a number or a name")
        self.url_column = found[0] if found else None

    @property
    def is_list(self) -> bool:
        """Headed or filled like one, unlike notes that cite a URL."""
        if self.url_column is None or not (urls := self.urls[self.url_column]):
            return False
        return urls * 2 > len(self.sample) or is_url_heading(cell_at(self.header, self.url_column))

    def name_of(self, index: int) -> str:
        """The header as written, unless it is empty or taken."""
        name = cell_at(self.header, index)
        return name if name and self.header.index(name) == index else f"column_{index + 1}"

    def described(self, indexes: Iterable[int]) -> str:
        return ", ".join(map(self._described, list(indexes)[:20]))

    def _described(self, index: int) -> str:
        if name := cell_at(self.header, index):
            return f"{quoted(name)} (column {index + 1})"
        cells = [cell_at(row, index) for row in self.sample]
        return f"column {index + 1} (such as {quoted(max(cells, key=is_url, default=''))})"

    def _named(self, name: str) -> list[int]:
        numbered = [index for index in self.columns if re.sub(r"^column[_ ]", "", name) == str(index + 1)]
        return numbered or [index for index, cell in enumerate(self.header) if cell and _folded(cell) == name]

    def _found(self, label_columns: Collection[str]) -> list[int]:
        """The column with most URLs, and its rivals. A few names like `Login.gov` make no rival."""
        urls = {n: count for n, count in self.urls.items() if _folded(self.name_of(n)) not in label_columns}
        urls = urls or self.urls
        most = max(urls.values(), default=0)
        filled = Counter(index for cells in self.sample for index, cell in enumerate(cells) if cell)
        rivals = [n for n in sorted(urls) if urls[n] * 2 > min(most, filled[n]) and urls[n] * 10 > most]
        return [index for index in rivals if _folded(cell_at(self.header, index)) in ("url", "urls")] or rivals

    def _header(self, wanted: str) -> Row:
        """The header, told apart from titles above it and from unusable rows below it."""
        index = max(self.urls, key=self.urls.__getitem__, default=0)
        width = max([2, *multimode(map(_filled, self.sample))[:1]])
        top = self.table.uncommented[:_TOP_ROWS]
        end = top[-1][0] + 1 if top else 0
        first, _, third = [*(line for line, cells in top if is_url(cell_at(cells, index))), end, end, end][:3]
        ranks: dict[Row, tuple[int, ...]] = {}
        for line, row in takewhile(lambda row: row[0] < third, self.table.rows):
            cells = (name, *row[1:]) if is_url_heading(name := row[0].lstrip("# ")) else row  # `# url,name`
            is_named = bool(wanted) and not wanted.isdigit() and wanted in map(_folded, cells)
            is_headed = is_named or is_url_heading(cell_at(cells, index))
            is_above = line < first and not is_comment(row)
            # A header may start with `#`, and a title such as `Source:` may put a URL above it.
            is_full = is_named or (_filled(cells) >= width and not any(map(is_url, cells)))
            if (is_headed and (is_above or is_full)) or (is_above and self._is_words(cells, index, width)):
                # Of equals, the last with a usual heading; failing that the first, so that the others are reported.
                order = line if is_headed and line < first else -line
                ranks[line, cells] = (is_named, min(_filled(cells), width), is_headed, is_above, order)
        return max(ranks, key=ranks.__getitem__, default=(0, ()))

    def _is_words(self, cells: Cells, index: int, width: int) -> bool:
        """For headings in any language: words across the table that do not come again below."""
        if not cell_at(cells, index) or _filled(cells) < max(2, width - 1) or any(map(_VALUE.fullmatch, cells)):
            return False
        others = (row for row in self.sample if row != cells)
        return not any(cell and cell == below for row in others for cell, below in zip(cells, row, strict=False))


def _filled(cells: Cells) -> int:
    return len(cells) - cells.count("")


def _folded(name: str) -> str:
    return " ".join(name.split()).casefold()
