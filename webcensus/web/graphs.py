"""Measures of a directed graph whose nodes are numbered from 0."""

import numpy as np
import scipy  # its parts load when they are first used
from numpy.typing import NDArray

Ids = NDArray[np.integer]
Floats = NDArray[np.float64]

DAMPING = 0.85


def _adjacency(nodes: int, sources: Ids, targets: Ids) -> "scipy.sparse.csr_array":
    graph = scipy.sparse.csr_array((np.ones(len(sources)), (sources, targets)), shape=(nodes, nodes))
    graph.data[:] = 1  # repeated edges were summed
    return graph


def distances(nodes: int, sources: Ids, targets: Ids, lengths: Ids, starts: Ids) -> Floats:
    """The shortest way from any start, infinite where there is none. Edges are distinct; a length may be 0."""
    if not len(starts):
        return np.full(nodes, np.inf)
    graph = scipy.sparse.csr_array((lengths.astype(np.float64), (sources, targets)), shape=(nodes, nodes))
    return np.asarray(scipy.sparse.csgraph.dijkstra(graph, indices=starts, min_only=True))


def pagerank(nodes: int, sources: Ids, targets: Ids) -> Floats:
    """Sums to 1. A node with no way out shares its rank among all."""
    if not nodes:
        return np.zeros(0)
    graph = _adjacency(nodes, sources, targets)
    out_degrees = np.maximum(graph.sum(axis=1), 1)
    rank = np.full(nodes, 1 / nodes)
    while True:  # the error shrinks by DAMPING each time, so this ends within 180 rounds
        followed = DAMPING * (graph.T @ (rank / out_degrees))
        rank, before = followed + (1 - followed.sum()) / nodes, rank
        if np.abs(rank - before).sum() < 1e-12:
            return np.asarray(rank)


def strong_components(nodes: int, sources: Ids, targets: Ids) -> Ids:
    """Each node's component, named by its lowest member."""
    if not nodes:
        return np.zeros(0, dtype=np.int64)
    _, labels = scipy.sparse.csgraph.connected_components(_adjacency(nodes, sources, targets), connection="strong")
    return np.asarray(np.unique(labels, return_index=True)[1][labels])


def bowtie(nodes: int, sources: Ids, targets: Ids) -> NDArray[np.str_]:
    """Broder's parts: `core`, `in`, `out`, `tendril` (tubes included) and `disconnected`.

    The core is the largest strong component, the lowest-numbered of equals.
    """
    parts = np.full(nodes, "disconnected")
    if not nodes:
        return parts
    graph = _adjacency(nodes, sources, targets)
    member = int(np.bincount(strong_components(nodes, sources, targets)).argmax())
    downstream = np.isfinite(scipy.sparse.csgraph.dijkstra(graph, indices=member))
    upstream = np.isfinite(scipy.sparse.csgraph.dijkstra(graph.T, indices=member))
    _, weak = scipy.sparse.csgraph.connected_components(graph, connection="weak")
    parts[weak == weak[member]] = "tendril"
    parts[downstream] = "out"
    parts[upstream] = "in"
    parts[downstream & upstream] = "core"
    return parts
