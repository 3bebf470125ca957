import networkx as nx
import numpy as np
import pytest

from webcensus.web.graphs import bowtie, distances, pagerank


@pytest.mark.parametrize("seed", range(3))
def test_pagerank_agrees_with_networkx(seed):
    graph = nx.gnm_random_graph(200, 400, seed, directed=True)
    expected = nx.pagerank(graph, tol=1e-14, max_iter=1000)
    assert pagerank(200, *np.array(graph.edges).T) == pytest.approx([expected[node] for node in range(200)])


def test_the_bow_tie_has_broders_parts():
    edges = np.array([(1, 2), (2, 1), (0, 1), (2, 3), (0, 4), (0, 5), (5, 3), (6, 7)])
    parts = "in core core out tendril tendril disconnected disconnected"
    assert " ".join(bowtie(8, *edges.T)) == parts


def test_an_edge_of_no_length_is_still_an_edge():
    sources, targets, lengths = np.array([(0, 1, 1), (1, 2, 1), (0, 3, 0), (3, 2, 1)]).T
    assert list(distances(5, sources, targets, lengths, np.array([0]))) == [0, 1, 1, 0, np.inf]
