"""Subjects from links to sites that are already classed."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from webcensus.atlas.subjects.guesses import UNSURE, Guesses, likeliest
from webcensus.web.graphs import Floats, Ids

_STEPS, _ONWARD = 12, 0.9
_VOTES = 4
_FOLDS = 3
_FADING = 0.93  # of confidence, with each further link between a site and the nearest classed one
_DOUBT = 0.6  # in ties, so that a single link is weak evidence
_LEAST_CONFIDENCE = 0.3


def guess_by_links(ties: csr_array, known: Ids) -> Guesses:
    """`known` has each site's subject, or UNSURE. Links are trusted as far as they tell the known subjects."""
    classed = np.flatnonzero(known != UNSURE)
    # With one subject, nothing shows that links keep to it: every guess would be the same.
    if len(np.unique(known[classed])) < 2 or not ties.nnz:
        return Guesses(np.full(len(known), UNSURE), np.zeros(len(known)))
    distances = dijkstra(ties, indices=classed, unweighted=True, min_only=True)
    nearness = _FADING ** np.maximum(distances - 1, 0)
    strengths = ties.sum(axis=1)
    support = strengths / (strengths + _DOUBT) * nearness * _trust(ties, known, classed)
    return likeliest(_votes(ties, known) * support[:, None], _LEAST_CONFIDENCE)


def _trust(ties: csr_array, known: Ids, classed: Ids) -> float:
    """How much better than chance links find the subject of a classed site whose own is hidden (Cohen's kappa)."""
    subjects = int(known.max()) + 1
    confusion = np.zeros((subjects, subjects))
    for hidden in np.array_split(np.random.default_rng(0).permutation(classed), _FOLDS):
        shown = known.copy()
        shown[hidden] = UNSURE
        votes = _votes(ties, shown, subjects)[hidden]
        np.add.at(confusion, (known[hidden], votes.argmax(axis=1)), votes.any(axis=1))
    tried = confusion.sum()
    by_chance = (confusion.sum(axis=0) * confusion.sum(axis=1)).sum() / max(tried, 1)
    return float(max(0, confusion.trace() - by_chance) / (tried - by_chance + 1))


def _votes(ties: csr_array, known: Ids, subjects: int | None = None) -> Floats:
    """The share of each site's ties that lead to each subject, once every site within reach has taken one."""
    columns, is_known = np.arange(subjects or known.max() + 1), known[:, None] != UNSURE
    strengths = np.maximum(ties.sum(axis=1), 1)[:, None]
    seeds = (known[:, None] == columns).astype(np.float64)
    # Random walks start from each subject in equal numbers, or the one with the best-linked examples would take all.
    visits = starts = seeds * np.sqrt(strengths) / np.maximum((seeds * np.sqrt(strengths)).sum(axis=0), 1)
    for _ in range(_STEPS):
        visits = (1 - _ONWARD) * starts + _ONWARD * (ties @ (visits / strengths))
    votes = visits
    for _ in range(_VOTES):
        leading = (votes == votes.max(axis=1, keepdims=True)) & (votes > 0)
        # The walks' slight say settles a draw.
        votes = (ties @ np.where(is_known, seeds, leading) + 1e-3 * visits) / strengths
    return np.asarray(votes / np.maximum(votes.sum(axis=1, keepdims=True), 1))
