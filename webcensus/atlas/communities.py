"""Groups of sites that link among themselves: the Louvain method, with many nodes moving at once."""

import numpy as np
from scipy.sparse import csr_array, diags_array

from webcensus.atlas.ties import membership, rows_of, ties_between
from webcensus.web.graphs import Ids

_SWEEPS = 24
_LEVELS = 8
_SETTLED = 0.002  # the share of nodes that may still want to move


def communities(ties: csr_array) -> Ids:
    """Numbered from 0, the largest first. A node without ties is a community of its own."""
    groups: Ids = np.arange(ties.shape[0])
    if not ties.nnz:
        return groups
    random = np.random.default_rng(0)
    for _ in range(_LEVELS):
        merged = np.unique(_moved(ties, random), return_inverse=True)[1]
        if merged.max() + 1 == len(merged):
            break
        groups, ties = merged[groups], ties_between(ties, merged)
    return np.argsort(np.argsort(-np.bincount(groups), kind="stable"))[groups]


def _moved(ties: csr_array, random: np.random.Generator) -> Ids:
    """Each node's group, once no move raises the modularity."""
    nodes, strengths = ties.shape[0], ties.sum(axis=1)
    others = csr_array(ties - diags_array(ties.diagonal()))
    groups, shares = np.arange(nodes), strengths / strengths.sum()
    for _ in range(_SWEEPS):
        pulls, totals = others @ membership(groups, nodes), np.bincount(groups, strengths, nodes)
        rows = rows_of(pulls)
        is_own = pulls.indices == groups[rows]
        staying = np.bincount(rows, pulls.data * is_own, nodes) - shares * (totals[groups] - strengths)
        gains = np.where(is_own, 0, pulls.data - shares[rows] * totals[pulls.indices] - staying[rows])
        best = np.zeros(nodes)
        np.maximum.at(best, rows, gains)
        moves = np.flatnonzero((gains == best[rows]) & (gains > 1e-9))
        moves = moves[np.unique(rows[moves], return_index=True)[1]]
        if len(moves) <= _SETTLED * nodes:
            break
        moves = moves[random.random(len(moves)) < 0.5]  # if all moved, pairs would swap places for ever
        groups[rows[moves]] = pulls.indices[moves]
    return groups
