"""How several lists overlap. An item's pattern has a bit set for each list that holds it, from the lowest bit."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

MOST_LISTS = 12  # the log-linear table has a cell for each pattern
LEVELS = ("top-level domain", "site", "host")


@dataclass(frozen=True)
class Listed:
    name: str
    is_uniform: bool = False
    origins: frozenset[str] = frozenset()  # for a census, the runs that found its pages


@dataclass(frozen=True, eq=False)
class Groups:
    """The items of one level's larger groups. The arrays have an entry for each group and pattern that occurs."""

    names: Sequence[str]
    groups: NDArray[np.int64]  # a position in `names`
    patterns: NDArray[np.int64]
    items: NDArray[np.int64]

    def count(self, is_counted: NDArray[np.bool_]) -> NDArray[np.float64]:
        """For each group, its items whose pattern is marked."""
        return np.asarray(np.bincount(self.groups, self.items * is_counted[self.patterns], len(self.names)), float)


@dataclass(frozen=True, eq=False)
class Overlaps:
    lists: Sequence[Listed]
    cells: NDArray[np.float64]  # items by pattern
    sizes: NDArray[np.float64]  # by pattern, a row of: items of known size, their bytes, and their squared bytes
    levels: dict[str, Groups]

    @cached_property
    def holders(self) -> NDArray[np.int64]:
        """A row for each pattern, with a 1 for each list in it."""
        return np.arange(len(self.cells))[:, None] >> np.arange(len(self.lists)) & 1

    @cached_property
    def shared(self) -> NDArray[np.int64]:
        """What each pair of lists shares. The diagonal has their sizes."""
        return np.asarray(self.holders.T * self.cells @ self.holders, dtype=np.int64)

    @property
    def seen(self) -> int:
        return int(self.cells.sum())

    @property
    def uniform(self) -> list[int]:
        return [number for number, each in enumerate(self.lists) if each.is_uniform]

    def in_any(self, lists: Iterable[int]) -> NDArray[np.bool_]:
        return np.asarray(self.holders[:, list(lists)].any(axis=1))

    def without(self, dropped: int) -> "Overlaps":
        kept = [number for number in range(len(self.lists)) if number != dropped]
        patterns = self.holders[:, kept] @ (1 << np.arange(len(kept)))
        cells, sizes = np.zeros(1 << len(kept)), np.zeros((1 << len(kept), 3))
        np.add.at(cells, patterns, self.cells)
        np.add.at(sizes, patterns, self.sizes)
        cells[0] = sizes[0] = 0
        levels = {level: replace(groups, patterns=patterns[groups.patterns]) for level, groups in self.levels.items()}
        return Overlaps([self.lists[number] for number in kept], cells, sizes, levels)
