"""Rows of text: the shape that every format is brought to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import TypeVar

from webcensus.lists.cells import PADDING, is_comment

Cells = tuple[str, ...]
Row = tuple[int, Cells]  # with the number that the user's editor shows for it

_SAMPLE_SIZE = 500

T = TypeVar("T")


@dataclass(frozen=True)
class Table:
    name: str  # the file, and the sheet where there are several
    unit: str  # what rows are called in this format
    rows: list[Row]  # none is blank
    keys: Cells = ()  # column names, where the format keeps them apart from the rows

    @cached_property
    def uncommented(self) -> list[Row]:
        return (
            self.rows if self.keys else [row for row in self.rows if row[1][0][:1] not in "#" or not is_comment(row[1])]
        )


def filled_rows(rows: Iterable[tuple[int, Iterable[str]]]) -> list[Row]:
    """The rows that hold anything, with their cells trimmed."""
    paddings = repeat(PADDING)
    return [(number, trimmed) for number, cells in rows if any(trimmed := tuple(map(str.strip, cells, paddings)))]


def cell_at(cells: Cells, index: int) -> str:
    return cells[index] if index < len(cells) else ""


def sample_of(items: Sequence[T]) -> list[T]:
    """The start and an even spread of the rest, since a sorted list does not start as it goes on."""
    step = max(1, len(items) // _SAMPLE_SIZE)
    return [*items[:_SAMPLE_SIZE], *items[_SAMPLE_SIZE::step]]
