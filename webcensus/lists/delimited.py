"""Text as a table: which character parts its columns, if any does.

`csv.Sniffer` cannot tell: URLs hold commas and semicolons of their own, and titles hold anything.
So each delimiter is judged by what it does to the lines that hold URLs.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from operator import methodcaller

from webcensus.errors import Refused
from webcensus.lists.cells import is_comment, is_url, is_url_heading, quoted
from webcensus.lists.limits import check_size
from webcensus.lists.table import Cells, Table, filled_rows, sample_of

IsHeader = Callable[[Cells], bool]

_NO_DELIMITER = "\r"  # which the text no longer holds
_EXCEL_HINT = re.compile(r'\s*"?sep=([^\w\n"])"?[,;\t ]*$', re.I | re.M)
_EMPTY_ROW = re.compile(r"\n[ \t,;|]++(?![^\n])")
_QUOTED = re.compile(r' *"[^"]*+(?:""[^"]*+)*" *')
_PARAMETER = re.compile(r"[^\s,;|]+=")


def delimited_table(text: str, name: str, column: str | None, is_header: IsHeader | None = None) -> Table:
    text = _EMPTY_ROW.sub("\n", "\n" + text)[1:]
    if hint := _EXCEL_HINT.match(text):
        text = "\n" * hint[0].count("\n") + text[hint.end() :]
    delimiter = (
        hint[1] if hint else _headers_delimiter(text, is_header) if is_header else _delimiter_of(text, name, column)
    )
    check_size(name, cells=text.count(delimiter))
    return Table(name, "line", filled_rows(_split(text, delimiter)))


def _split(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Rows with their line numbers. Unlike in `csv.reader`, a stray quote is text, and swallows no later line."""
    if '"' not in text:
        yield from enumerate(map(methodcaller("split", delimiter.strip(" ") or None), text.split("\n")), 1)
        return
    mark, number = re.escape(delimiter), 1
    cell = rf"(?:{_QUOTED.pattern}(?=[{mark}\n])|[^{mark}\n]*+)"
    cells_in = re.compile(rf"({cell})[{mark}\n]").findall
    for row in re.findall(rf'[^"\n]*+\n|#.*\n|(?>{cell}{mark})*{cell}\n', text + "\n"):
        if delimiter == " ":
            yield number, row.split()
        else:
            yield number, list(map(_unquoted, cells_in(row))) if '"' in row else row.split(delimiter)
        number += row.count("\n")


def _unquoted(cell: str) -> str:
    return cell.strip()[1:-1].replace('""', '"') if _QUOTED.fullmatch(cell) else cell


def _headers_delimiter(text: str, is_header: IsHeader) -> str:
    """That of the first line that is a header."""
    lines = ((mark, line) for line in text.split("\n", 1000)[:1000] for mark in "\t,;|")
    return next(
        (mark for mark, line in lines if any(is_header(row[1]) for row in filled_rows(_split(line, mark)))), ","
    )


def _delimiter_of(text: str, name: str, column: str | None) -> str:
    lines = [line[:20_000] for line in sample_of(text.split("\n"))]
    sample, merits, doubts = "\n".join(lines), {}, []
    readings = {mark: _header_and_url_rows(sample, mark) for mark in "\t,;| " if mark in sample}
    for mark, (header, rows) in readings.items():
        if len(rows) * 2 <= max(len(others) for _, others in readings.values()):
            continue
        votes = Counter(_is_parted(lines[number - 1].strip(), cells, mark) for number, cells in rows.items())
        [(width, even_rows)] = Counter(map(len, rows.values())).most_common(1)
        is_headed = any(map(is_url_heading, header))
        has_header = mark != " " and len(header) > 1 and (is_headed or (len(header) == width and not votes[False]))
        if has_header or (votes[True] >= votes[False] and votes[True] and len(rows) > 2 * votes[False]):
            # Spaces are in labels too, so they come last. Of equals, the one whose URLs drag no other cell along.
            url_length = sum(len(next(filter(is_url, cells))) for cells in rows.values())
            merits[mark] = (mark != " ", has_header, even_rows, -url_length)
        elif votes[None] == even_rows == len(rows) and not is_url_heading(mark.join(header)):
            doubts.append((mark, lines[min(rows) - 1]))
    if merits or not doubts:
        return max(merits, key=merits.__getitem__, default=_NO_DELIMITER)
    mark, line = doubts[0]
    if column is None:
        raise Refused(
            f"{name}: {quoted(line)} may be one URL, or columns parted by {mark!r}. "
            "Give --column 1 for columns, or add a first line `url` for whole lines"
        )
    return mark


def _header_and_url_rows(sample: str, delimiter: str) -> tuple[Cells, dict[int, Cells]]:
    header: Cells = ()
    rows: dict[int, Cells] = {}
    for number, cells in filled_rows(_split(sample, delimiter)):
        if is_comment(cells) and (cells[0] != "#" or delimiter == " " or rows):
            continue
        if any(map(is_url, cells)):
            rows[number] = cells
        elif not rows and (any(map(is_url_heading, cells)) or not any(map(is_url_heading, header))):
            header = cells
    return header, rows


def _is_parted(line: str, cells: Cells, delimiter: str) -> bool | None:
    """Whether the line is several cells, and not one URL. None for `https://a.example/x,1`, which may be either."""
    if len(cells) == 1 or (cells[1].startswith("#") and f" {cells[1]}" in line):
        return False
    if not is_url(line) or '"' in line or (delimiter != " " and " " in line):
        return True
    if _PARAMETER.match(cells[1]):  # ;jsessionid=1, or ?ids=1,2&page=3
        return False
    return cells[0].endswith("/") or not cells[-1] or "://" in cells[1] or None
