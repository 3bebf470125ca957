"""Solids of radius 1 as triangles, with y up and their fronts anticlockwise."""

import numpy as np

from webcensus.web.graphs import Floats

SIDES = 8
# Each step's radius and the height of its tread, for a ziggurat of height 1.
STEPS = ((1.0, 0.2), (0.81, 0.4), (0.62, 0.6), (0.43, 0.8), (0.24, 1.0))


def ziggurat() -> Floats:
    outline, floor = [], 0.0
    for radius, tread in STEPS:
        outline += [(radius, floor), (radius, tread)]
        floor = tread
    return _turned([*outline, (0, 1)], SIDES)


def globe() -> Floats:
    return _turned([(np.sin(angle), -np.cos(angle)) for angle in np.linspace(0, np.pi, 13)], 20)


def disc() -> Floats:
    return _turned([(1, 0), (0, 0)], 96)


def face_normals(triangles: Floats) -> Floats:
    """As long as twice the face's area."""
    return np.asarray(np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0]), np.float64)


def _turned(outline: list[tuple[float, float]], sides: int) -> Floats:
    """An outline of radii and heights, turned on a lathe."""
    (radii, heights), angles = np.array(outline, float).T[:, :, None], np.linspace(0, 2 * np.pi, sides + 1)
    grid = np.stack(np.broadcast_arrays(radii * np.sin(angles), heights, radii * np.cos(angles)), axis=-1)
    a, b, c, d = grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]
    triangles = np.stack([a, b, c, a, c, d], axis=2).reshape(-1, 3, 3).round(5)
    return np.asarray(triangles[face_normals(triangles).any(axis=1)])
