"""Lists that favour different parts of the web share too little, and would give too large a total.

Items are grouped by top-level domain, by site and by host. A list is blind to a group if, going by another list, it
should hold many items there and holds next to none.
"""

import math
from dataclasses import dataclass
from itertools import combinations, permutations

import numpy as np

from webcensus.estimate.lists.overlaps import LEVELS, Overlaps
from webcensus.estimate.lists.recapture import with_unseen

_FEWEST_EXPECTED = 10  # in a smaller group, absence may be chance
_NEXT_TO_NONE = 0.1
# Lists of one population still favour different sites, but seldom different top-level domains.
_MOST_UNSEEN = dict(zip(LEVELS, (0.25, 0.75, 0.75), strict=True))
_MOST_INFLATION = 0.05
_FEWEST_SHARED = 3


@dataclass(frozen=True)
class Difference:
    holder: int
    blind: int
    share: float  # of the holder's items, in groups that the other list is blind to
    level: str
    examples: tuple[str, ...]


def difference_among(overlaps: Overlaps) -> Difference | None:
    """The plainest sign that the lists describe different populations, if any is plain."""
    sizes, lists, uniform = overlaps.shared.diagonal().astype(float), range(len(overlaps.lists)), overlaps.uniform
    for level in filter(overlaps.levels.__contains__, LEVELS):
        # Against a uniform sample, any part of the population will do as the other list.
        pairs = [(holder, blind) for holder, blind in permutations(lists, 2) if blind in uniform or not uniform]
        gaps = {pair: _gap(overlaps, level, *pair) for pair in pairs}
        widest = max(gaps.values(), key=lambda gap: gap.share)
        if widest.share >= (_MOST_INFLATION if uniform else _MOST_UNSEEN[level]):
            return widest
        if not uniform:
            # Two lists that each miss a part of the other share too little, by the product of those parts.
            mutual = [gaps[a, b].share * gaps[b, a].share for a, b in combinations(lists, 2)]
            if np.average(mutual, weights=list(map(math.prod, combinations(sizes, 2)))) >= _MOST_INFLATION:
                return widest
    return None


def _gap(overlaps: Overlaps, level: str, holder: int, blind: int) -> Difference:
    groups, shared = overlaps.levels[level], overlaps.shared
    held, found = groups.count(overlaps.in_any([holder])), groups.count(overlaps.in_any([blind]))
    # A uniform sample owes a group only its sampling rate, however much the other list makes of that group.
    expected = held * shared[holder if blind in overlaps.uniform else blind, blind] / shared[holder, holder]
    is_gap = (np.minimum(expected, held) >= _FEWEST_EXPECTED) & (found < _NEXT_TO_NONE * expected)
    largest = sorted(np.flatnonzero(is_gap).tolist(), key=lambda group: (-held[group], groups.names[group]))[:3]
    share = float(held[is_gap].sum() / shared[holder, holder])
    return Difference(holder, blind, share, level, tuple(groups.names[group] for group in largest))


def low_by_groups(overlaps: Overlaps) -> float:
    """The low end when each large group is estimated alone, so that it cannot matter which list favours which.

    Within a group this is Chapman's estimator for two lists, and Chao's for more.
    """
    times = overlaps.holders.sum(axis=1)
    kinds = [times == 2, *(np.arange(len(times)) == 1 << number for number in range(len(overlaps.lists)))]
    whole, lows = np.array([overlaps.cells[kind].sum() for kind in kinds]), [math.inf]
    for groups in overlaps.levels.values():
        is_large = groups.count(times > 0) * overlaps.cells[times > 1].sum() >= _FEWEST_SHARED * overlaps.seen
        parts = np.column_stack([groups.count(kind)[is_large] for kind in kinds])
        parts = np.vstack([parts, whole - parts.sum(axis=0)])
        if np.count_nonzero(parts.any(axis=1)) > 1:
            twice, alone = parts[:, :1] + 1, parts[:, 1:]
            others = (alone.sum(axis=1, keepdims=True) - alone) / twice
            unseen = (alone * others).sum(axis=1, keepdims=True) / 2
            variance = (alone * others**2).sum() + (unseen**2 / twice + unseen).sum()
            lows.append(with_unseen(overlaps.seen, float(unseen.sum()), float(variance)).low)
    return min(lows)
