"""The push of every point on every other, worked out on a grid in near-linear time."""

import numpy as np
from scipy import fft

from webcensus.web.graphs import Floats


class Repulsion:
    """A force of mass / (2π distance), whose divergence is the density of mass."""

    def __init__(self, points: int) -> None:
        self._side = fft.next_fast_len(max(32, int(points**0.5)), real=True)
        self._padded = (2 * self._side, 2 * self._side)  # or the push would wrap around the edges
        steps = fft.fftfreq(2 * self._side, 1 / (2 * self._side))
        offsets = np.stack(np.meshgrid(steps, steps, indexing="ij"))
        self._kernels = fft.rfft2((offsets / (2 * np.pi * ((offsets**2).sum(axis=0) + 0.25))).astype(np.float32))

    def on(self, places: Floats, masses: Floats) -> Floats:
        side, corner = self._side, places.min(axis=0)
        cell = max(float((places - corner).max()), 1.0) / (side - 1.001)
        whole, part = np.divmod(((places - corner) / cell).T, 1)
        # Each point is shared among the four nodes of the grid around it.
        nodes = (whole[0] * side + whole[1]).astype(np.intp) + np.array([[0], [1], [side], [side + 1]])
        shares = np.stack([x * y for x in (1 - part[0], part[0]) for y in (1 - part[1], part[1])])
        density = np.bincount(nodes.ravel(), (shares * masses).ravel(), side * side).reshape(side, side)
        fields = fft.irfft2(fft.rfft2(density.astype(np.float32), self._padded) * self._kernels, self._padded)
        return np.column_stack([(field[:side, :side].ravel()[nodes] * shares).sum(axis=0) / cell for field in fields])
