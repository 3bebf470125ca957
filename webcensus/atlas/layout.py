"""A map on which linked sites stand close and none overlap.

Nothing here calls BLAS, whose sums depend on the number of threads.
"""

import numpy as np
from scipy.sparse import csr_array

from webcensus.atlas.packing import packed
from webcensus.atlas.repulsion import Repulsion
from webcensus.atlas.ties import rows_of, ties_between
from webcensus.web.graphs import Floats, Ids

_MARGIN = 0.3  # around each site
_COVER = 0.45  # of the ground where sites are thickest; discs dropped one by one jam at 0.55
_PULL, _GRAVITY = 0.3, 0.2
_LONER_GRAVITY = 0.3
_KINSHIP = 2.0  # how much harder a tie pulls within a community
_ROUNDS = 80


def layout(ties: csr_array, radii: Floats, groups: Ids) -> Floats:
    """The centre of each site. Communities are placed first, and their sites start from there."""
    if len(radii) < 2:
        return np.zeros((len(radii), 2))
    random, plots = np.random.default_rng(0), radii + _MARGIN
    areas = np.pi * plots**2
    group_areas = np.bincount(groups, areas).astype(np.float64)
    between = ties_between(ties, groups)
    between.data *= between.indices != rows_of(between)
    centres = _settled(_scattered(np.full(len(group_areas), areas.sum()), random), between, group_areas)

    strengths, pulls = ties.sum(axis=1), ties.copy()
    # A link to a site that everyone cites says little about where one belongs.
    pulls.data *= np.where(groups[rows_of(ties)] == groups[ties.indices], _KINSHIP, 1) / strengths[ties.indices] ** 0.25
    places = _settled(centres[groups] + _scattered(group_areas[groups], random), pulls, areas)
    return packed(places, plots, np.lexsort((-strengths, -radii))).round(2)


def _scattered(areas: Floats, random: np.random.Generator) -> Floats:
    """Each point somewhere in a disc that would hold its area."""
    distances, angles = np.sqrt(random.random(len(areas)) * areas / np.pi / _COVER), random.random(len(areas))
    return np.column_stack([distances * np.cos(2 * np.pi * angles), distances * np.sin(2 * np.pi * angles)])


def _settled(places: Floats, ties: csr_array, areas: Floats) -> Floats:
    """Each point is drawn to the mean of its neighbours. That pull is bounded, so no crowd exceeds `_COVER`."""
    strengths = ties.sum(axis=1)[:, None]
    is_tied, repulsion = strengths > 0, Repulsion(len(areas))
    inward = np.where(is_tied, _PULL + _GRAVITY, _LONER_GRAVITY)
    toward_neighbours = _PULL / np.where(is_tied, strengths, 1)
    longest = np.sqrt(areas.sum()) / 10
    for pace in np.linspace(1, 0.2, _ROUNDS):
        push = 2 * (_PULL + _GRAVITY) / _COVER * repulsion.on(places, areas)
        steps = toward_neighbours * (ties @ places) - inward * places + push
        places = places + pace * steps / np.maximum(1, np.hypot(*steps.T) / longest)[:, None]
        places -= np.average(places, axis=0, weights=areas)
    return places
