"""The landed steps of several walks, put in order for the checks and the estimators."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

BURN_IN = 0.1  # the share of each walk that is dropped, because it remembers the seed


@dataclass(frozen=True, eq=False)
class Sample:
    """Each array but `urls` has an entry for each step kept, by walk and then by step."""

    urls: NDArray[Any]  # every distinct page seen, those of the burn-in included
    rows: NDArray[np.int64]  # where the step stood among the rows given
    halves: NDArray[np.int64]  # 0 and 1 for the first walk's halves, 2 and 3 for the next's
    pages: NDArray[np.int64]  # a position in `urls`
    degrees: NDArray[np.float64]
    stays: NDArray[np.float64]
    is_indexed: NDArray[np.bool_]
    walks: int

    @property
    def weights(self) -> NDArray[np.float64]:
        """Sums to 1. The expected stay serves better than the drawn one, which would only add noise."""
        return np.asarray(1 / self.degrees / (1 / self.degrees).sum())

    def of_steps(self, column: ArrayLike) -> NDArray[Any]:
        """The kept steps' entries, from a column with one for each row that was given."""
        return np.asarray(np.asarray(column)[self.rows])


def sample_from_steps(
    walk: ArrayLike, step: ArrayLike, url: ArrayLike, degree: ArrayLike, stay: ArrayLike, is_indexed: ArrayLike
) -> Sample:
    """Takes the columns of `walking.Step`, with rows in any order. Walks of different runs need different numbers."""
    order = np.lexsort((np.asarray(step), np.asarray(walk)))
    _, walks, lengths = np.unique(np.asarray(walk)[order], return_inverse=True, return_counts=True)
    dropped = (lengths * BURN_IN).astype(np.int64)
    places = np.arange(len(order)) - (lengths.cumsum() - lengths + dropped)[walks]
    is_kept = places >= 0
    rows = order[is_kept]
    numbers: dict[object, int] = {}
    pages = [numbers.setdefault(each, len(numbers)) for each in np.asarray(url, dtype=object)[order]]
    return Sample(
        urls=np.array(list(numbers), dtype=object),
        rows=rows,
        halves=(2 * walks + 2 * places // (lengths - dropped)[walks])[is_kept],
        pages=np.array(pages, dtype=np.int64)[is_kept],
        degrees=np.asarray(degree, dtype=np.float64)[rows],
        stays=np.asarray(stay, dtype=np.float64)[rows],
        is_indexed=np.asarray(is_indexed, dtype=np.bool_)[rows],
        walks=len(lengths),
    )
