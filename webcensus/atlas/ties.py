"""The site graph without its directions, for communities, the map and subjects."""

import numpy as np
from scipy.sparse import csr_array

from webcensus.web.graphs import Ids


def ties_of(nodes: int, sources: Ids, targets: Ids, links: Ids) -> csr_array:
    """Symmetric. A tie grows with the logarithm of its links, since a footer repeats one link on every page."""
    directed = csr_array((1 + np.log(links.astype(np.float64)), (sources, targets)), shape=(nodes, nodes))
    return csr_array(directed + directed.T)


def membership(groups: Ids, count: int) -> csr_array:
    """A row a node, with a 1 in the column of its group."""
    return csr_array((np.ones(len(groups)), groups, np.arange(len(groups) + 1)), shape=(len(groups), count))


def ties_between(ties: csr_array, groups: Ids) -> csr_array:
    """The graph of the groups, with the ties inside each on the diagonal."""
    members = membership(groups, int(groups.max()) + 1)
    return csr_array(members.T @ ties @ members)


def rows_of(matrix: csr_array) -> Ids:
    """The row of each stored entry."""
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))
