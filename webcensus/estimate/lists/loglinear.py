"""Log-linear models of which lists hold each item, in which pairs of lists may depend on each other.

Popular items make every pair look dependent, and a model that takes this at its word can double the total. So a
model may instead allow for popularity, with a term of its own for the items in three lists, in four, and so on.

`cells[pattern]` is the number of items held by exactly the lists whose bits are set. Cell 0 is what is sought.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import scipy  # its parts load when they are first used

from webcensus.estimate.intervals import Interval
from webcensus.estimate.lists.recapture import with_unseen
from webcensus.web.graphs import Floats

Pair = tuple[int, int]

_ROUNDS = 50
_LARGEST_LOG = 30
_RIDGE = 1e-14
_AS_GOOD = 1e-3  # with three lists both kinds of model may fit exactly, and then the more cautious is taken
_RUNAWAY_VARIANCE = 100  # of the log of the unseen: the data do not bound it


@dataclass(frozen=True)
class Fit:
    pairs: tuple[Pair, ...]
    has_popularity: bool
    total: Interval | None  # None if the data do not determine it
    aic: float
    means: Floats


def equal_chances(cells: Floats) -> Interval | None:
    """Model M0: every list catches every item with the same chance."""
    return _fit(cells, _memberships(cells).sum(axis=1, keepdims=True), (), has_popularity=False).total


def fitted(cells: Floats, pairs: Sequence[Pair], *, has_popularity: bool = False) -> Fit:
    return _fit(cells, _terms(cells, pairs, has_popularity), tuple(pairs), has_popularity)


def selection(cells: Floats) -> list[Fit]:
    """The models on the way from independent lists to the one of lowest AIC, which is the last."""
    plain, popular = (_stepwise(cells, has_popularity) for has_popularity in (False, True))
    return [plain[0], *popular] if popular[-1].total and popular[-1].aic <= plain[-1].aic + _AS_GOOD else plain


def _stepwise(cells: Floats, has_popularity: bool) -> list[Fit]:
    """Adds the pair that explains most, for as long as AIC falls."""
    path = [fitted(cells, (), has_popularity=has_popularity)]
    left = list(combinations(range(_list_count(cells)), 2))
    while left and path[-1].total:
        pair = left.pop(_most_telling(cells, path[-1], left))
        fit = fitted(cells, (*path[-1].pairs, pair), has_popularity=has_popularity)
        if fit.aic >= path[-1].aic:
            break
        if fit.total:
            path.append(fit)
    return path


def _list_count(cells: Floats) -> int:
    return len(cells).bit_length() - 1


def _memberships(cells: Floats) -> Floats:
    return (np.arange(1, len(cells))[:, None] >> np.arange(_list_count(cells)) & 1).astype(np.float64)


def _terms(cells: Floats, pairs: Sequence[Pair], has_popularity: bool = False) -> Floats:
    held = _memberships(cells)
    popular = [held.sum(axis=1) == times for times in range(3, _list_count(cells) + 1)] * has_popularity
    return np.column_stack([held, *(held[:, first] * held[:, second] for first, second in pairs), *popular])


def _with_constant(terms: Floats) -> Floats:
    return np.column_stack([np.ones(len(terms)), terms])


def _fit(cells: Floats, terms: Floats, pairs: tuple[Pair, ...], has_popularity: bool) -> Fit:
    """Poisson regression by reweighted least squares. Its constant is the log of the unseen cell."""
    counts, design = cells[1:], _with_constant(terms)
    means, deviance = counts + 0.5, math.inf
    if np.linalg.matrix_rank(design.T @ design) < design.shape[1]:
        return Fit(pairs, has_popularity, None, math.inf, means)
    for _ in range(_ROUNDS):
        # The ridge only keeps the matrix invertible as the means of empty cells run to zero.
        covariance = np.linalg.inv(design.T * means @ design + _RIDGE * counts.sum() * np.eye(design.shape[1]))
        weights = covariance @ design.T @ (means * np.log(means) + counts - means)
        means = np.exp(np.clip(design @ weights, -_LARGEST_LOG, _LARGEST_LOG))
        before, deviance = deviance, 2 * float(np.sum(scipy.special.xlogy(counts, counts / means) - counts + means))
        if abs(before - deviance) < 1e-8 * (deviance + 0.1):
            break
    else:
        return Fit(pairs, has_popularity, None, math.inf, means)
    seen, total = round(counts.sum()), None
    if 0 < covariance[0, 0] < _RUNAWAY_VARIANCE and abs(weights[0]) < _LARGEST_LOG:
        unseen = math.exp(weights[0])
        total = with_unseen(seen, unseen, unseen + unseen**2 * float(covariance[0, 0]))
    return Fit(pairs, has_popularity, total, deviance + 2 * design.shape[1], means)


def _most_telling(cells: Floats, fit: Fit, candidates: Sequence[Pair]) -> int:
    """By the score test, which needs no fit for each candidate."""
    design, new = (
        _with_constant(_terms(cells, fit.pairs, fit.has_popularity)),
        _terms(cells, candidates)[:, _list_count(cells) :],
    )
    weighted = design.T * fit.means
    unexplained = new - design @ np.linalg.lstsq(weighted @ design, weighted @ new)[0]
    return int(np.argmax(((cells[1:] - fit.means) @ new) ** 2 / (fit.means @ unexplained**2 + 1e-9)))
