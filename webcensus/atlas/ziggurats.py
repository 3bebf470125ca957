"""The sizes of Bray's figures. NaN stands for a measure that was not observed."""

import numpy as np

from webcensus.web.graphs import Floats

UNCHARTED_RADIUS = 1.7


def radii(pages: Floats) -> Floats:
    """A site whose pages are unknown gets a standard plot, which is not the smallest."""
    return np.nan_to_num(_scaled(pages, 1, 13, steepest=1 / 2), nan=UNCHARTED_RADIUS)


def heights(in_sites: Floats) -> Floats:
    return _scaled(in_sites, 1.2, 30, steepest=1)


def globe_radii(out_links: Floats) -> Floats:
    return _scaled(out_links, 0.3, 5, steepest=0.42)


def _scaled(counts: Floats, least: float, most: float, *, steepest: float) -> Floats:
    """A power of the count, so that a doubling looks alike among dwarfs and giants, and flat enough to fit all."""
    most *= max(1, len(counts) / 300) ** 0.25  # on a wide map, landmarks must be larger to be seen
    exponent = min(steepest, np.log(most / least) / np.log1p(np.nanmax(counts, initial=1)))
    return np.asarray(least * (1 + counts) ** exponent)
