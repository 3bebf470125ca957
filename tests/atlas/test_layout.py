import sys

import networkx as nx
import numpy as np
import pytest
from scipy.spatial.distance import pdist

from tests.support.commands import ROOT, run
from tests.support.labelled import tied
from tests.support.site_webs import site_web
from webcensus.atlas import ziggurats
from webcensus.atlas.communities import communities
from webcensus.atlas.layout import layout
from webcensus.atlas.packing import packed
from webcensus.atlas.repulsion import Repulsion
from webcensus.atlas.tables import map_columns

GRAPHS = {
    "none": nx.empty_graph(0),
    "one": nx.empty_graph(1),
    "pair": nx.path_graph(2),
    "unlinked": nx.empty_graph(300),
    "star": nx.star_graph(1500),
    "clique": nx.complete_graph(120),
    "chain": nx.path_graph(400),
}


def least_gap(places, radii):
    first, second = np.triu_indices(len(radii), 1)
    return (pdist(places) - radii[first] - radii[second]).min(initial=np.inf)


@pytest.mark.parametrize("name", GRAPHS)
def test_no_sites_overlap_and_the_map_is_compact(name):
    graph = GRAPHS[name]
    ties = tied(len(graph), list(graph.edges))
    radii = ziggurats.radii(np.random.default_rng(1).pareto(0.7, len(graph)))
    places = layout(ties, radii, communities(ties))
    assert places.shape == (len(graph), 2)
    assert least_gap(places, radii) > 0
    assert np.abs(places).max(initial=0) <= 5 * np.sqrt((radii**2).sum())


def test_discs_on_one_point_are_parted():
    radii = np.linspace(9, 1, 400)
    assert least_gap(packed(np.zeros((400, 2)), radii, np.arange(400)), radii) >= 0


def test_the_push_on_a_grid_is_close_to_the_sum_over_all_pairs():
    random = np.random.default_rng(1)
    places, masses = random.normal(0, 50, (2000, 2)), random.uniform(1, 3, 2000)
    apart = places[:, None] - places
    exact = (apart * (masses / (2 * np.pi * ((apart**2).sum(axis=2) + 1e-9)))[:, :, None]).sum(axis=1)
    errors = np.hypot(*(Repulsion(2000).on(places, masses) - exact).T) / np.hypot(*exact.T)
    assert np.median(errors) < 0.1


def test_planted_groups_are_found_and_stand_apart():
    graph = nx.planted_partition_graph(6, 50, 0.25, 0.005, seed=1)
    ties, planted = tied(300, list(graph.edges)), np.arange(300) // 50
    groups = communities(ties)
    assert len(set(zip(groups, planted, strict=True))) == len(set(groups)) == 6
    distances, together = pdist(layout(ties, np.ones(300), groups)), pdist(planted[:, None]) == 0
    assert distances[together].mean() < distances[~together].mean() / 2.5


def test_communities_are_about_as_modular_as_those_of_networkx():
    graph = nx.powerlaw_cluster_graph(1000, 3, 0.5, seed=1)
    groups = communities(tied(1000, list(graph.edges)))
    ours = nx.community.modularity(graph, [np.flatnonzero(groups == group) for group in set(groups)])
    assert ours > 0.95 * nx.community.modularity(graph, nx.community.louvain_communities(graph, seed=1))
    assert list(np.bincount(groups)) == sorted(np.bincount(groups), reverse=True)


@pytest.mark.parametrize("scale", [ziggurats.radii, ziggurats.heights, ziggurats.globe_radii])
def test_sizes_keep_dwarfs_apart_and_giants_within_bounds(scale):
    sizes = scale(np.array([0, 1, 10, 1e3, 1e6, 1e8]))
    assert (sizes[1:] > 1.09 * sizes[:-1]).all()
    assert sizes[-1] < 30 * sizes[0]


def test_an_uncharted_site_is_not_drawn_as_the_smallest():
    uncharted, one_page = ziggurats.radii(np.array([np.nan, 1]))
    assert uncharted > one_page


def test_another_process_with_other_threads_draws_the_same_map():
    script = "from tests.support.site_webs import *; print(map_columns(*site_web(1500))['x'].to_pylist())"
    other = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "PYTHONHASHSEED": "7"}
    printed = run([sys.executable, "-c", script], env=other, cwd=ROOT).stdout
    assert printed == f"{map_columns(*site_web(1500))['x'].to_pylist()}\n"
