"""Lines of text as rows of cells, once the delimiter is known."""

import csv
import re
from collections.abc import Iterator

from webcensus.lists.cells import PADDING

_ONLY_DELIMITERS = re.compile(r'[\s,;|"]*')
_ENCLOSING = ('""', "''", "<>", "“”")


def split_lines(lines: list[str], delimiter: str | None) -> Iterator[tuple[int, list[str]]]:
    """Each row with the number of its first line. With no delimiter, a line is one cell."""
    if delimiter is None:
        return ((number, [_whole_line(line)]) for number, line in enumerate(lines, 1))
    if delimiter == " ":
        return ((number, line.split()) for number, line in enumerate(lines, 1))
    return _csv_rows(lines, delimiter)


def _whole_line(line: str) -> str:
    line = line.strip(PADDING)
    if _ONLY_DELIMITERS.fullmatch(line):
        return ""
    return line[1:-1].replace('""', '"') if line[0] + line[-1] in _ENCLOSING else line


def _csv_rows(lines: list[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Like `csv.reader`, except that a stray quote spoils one line and not all that follow."""
    start = lenient_until = 0
    while start < len(lines):
        line, length = lines[start], 1
        if '"' not in line:
            cells = line.split(delimiter)
        elif start < lenient_until or line.lstrip().startswith("#"):
            cells = _lenient_cells(line, delimiter)
        else:
            rest = (lines[index] + "\n" for index in range(start, len(lines)))
            reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
            try:
                cells, length = next(reader), reader.line_num
            except csv.Error:
                # Looking ahead again from each of the lines just seen would take quadratic time.
                cells, lenient_until = _lenient_cells(line, delimiter), start + reader.line_num - 1
        yield start + 1, cells
        start += length


def _lenient_cells(line: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:  # a cell past the module's size limit
        return line.split(delimiter)
