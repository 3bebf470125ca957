"""Move discs apart until none overlap."""

import cmath
from collections import defaultdict
from itertools import count

import numpy as np

from webcensus.web.graphs import Floats, Ids

_GOLDEN_ANGLE = 2.399963229728653


def packed(places: Floats, radii: Floats, order: Ids) -> Floats:
    """Each disc in turn takes the first free spot on a spiral around its place."""
    cell = 4 * float(np.median(radii))
    taken: defaultdict[tuple[int, int], list[tuple[complex, float]]] = defaultdict(list)
    spots = np.zeros(len(radii), complex)
    for disc, (x, y), radius in zip(order.tolist(), places[order].tolist(), radii[order].tolist(), strict=True):
        in_the_way = (0j, -radius)
        for turn in count():
            # The spiral widens ever faster, so that even a crowd on one point is left in a few hundred tries.
            spot = complex(x, y) + cmath.rect(0.3 * radius * turn**0.5 * 1.015**turn, (disc + turn) * _GOLDEN_ANGLE)
            if abs(spot - in_the_way[0]) < radius + in_the_way[1]:
                continue
            cells = _cells_under(spot, radius, cell)
            touched = (other for key in cells for other in taken[key] if abs(spot - other[0]) < radius + other[1])
            if (found := next(touched, None)) is None:
                break
            in_the_way = found
        spots[disc] = spot
        for key in cells:
            taken[key].append((spot, radius))
    return np.column_stack([spots.real, spots.imag])


def _cells_under(spot: complex, radius: float, cell: float) -> list[tuple[int, int]]:
    columns = range(int((spot.real - radius) // cell), int((spot.real + radius) // cell) + 1)
    rows = range(int((spot.imag - radius) // cell), int((spot.imag + radius) // cell) + 1)
    return [(column, row) for column in columns for row in rows]
