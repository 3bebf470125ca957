"""Whether a set of walks can stand for a uniform sample: have they mixed, and did the index know the in-links?"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from webcensus.estimate.walks.sample import Sample

FEWEST_WALKS = 4
FEWEST_STEPS = 100  # in each half of each walk
FEWEST_MEETINGS = 20
MOST_R_HAT = 1.02
MOST_SEPARATION = 1.5
LEAST_INDEXED = 0.95

TOO_SHORT = f"The walks have not mixed: it takes {FEWEST_WALKS} walks of some hundreds of steps to tell."
NOT_MIXED = "The walks have not mixed: each has seen a different part of the web."
NO_IN_LINKS = "The walks had no full and current index of in-links, so they favour well-linked pages."


@dataclass(frozen=True)
class Checks:
    r_hat: float | None  # split R-hat of log degree; None when the walks are too short
    separation: float | None  # how many times more a walk overlaps itself than the others; None if they hardly met
    indexed_share: float  # of the sample, that of which the index gave a true account
    has_mixed: bool
    knows_in_links: bool
    caveat: str | None  # None only when both hold


def checks_of(sample: Sample) -> Checks:
    indexed_share = 1 - float(sample.weights[~sample.is_indexed].sum()) if sample.is_indexed.any() else 0.0
    knows_in_links = indexed_share >= LEAST_INDEXED
    lengths = np.bincount(sample.halves, minlength=2 * sample.walks)
    if sample.walks < FEWEST_WALKS or lengths.min() < FEWEST_STEPS:
        r_hat, separation, complaint = None, None, TOO_SHORT
    else:
        r_hat, separation = split_r_hat(np.log(sample.degrees), sample.halves), _separation(sample)
        agree = r_hat <= MOST_R_HAT and separation is not None and separation <= MOST_SEPARATION
        complaint = "" if agree else NOT_MIXED
    caveat = f"{'' if knows_in_links else NO_IN_LINKS} {complaint}".strip()
    return Checks(r_hat, separation, indexed_share, not complaint, knows_in_links, caveat or None)


def split_r_hat(values: NDArray[np.float64], halves: NDArray[np.int64]) -> float:
    """Gelman and Rubin's ratio of the pooled spread to the spread inside a half. It nears 1 as walks mix."""
    lengths = np.bincount(halves)
    means = np.bincount(halves, values) / lengths
    within = float((np.bincount(halves, (values - means[halves]) ** 2) / (lengths - 1)).mean())
    between = float(means.var(ddof=1))
    if within < 1e-12:
        return 1.0 if between < 1e-12 else math.inf
    return math.sqrt(1 - 1 / lengths.mean() + between / within)


def overlaps(sample: Sample) -> NDArray[np.float64]:
    """How many distinct pages each two halves share. The diagonal holds each half's own count."""
    has_seen = np.zeros((2 * sample.walks, len(sample.urls)))
    has_seen[sample.halves, sample.pages] = 1
    return has_seen @ has_seen.T


def _separation(sample: Sample) -> float | None:
    """Mixed walks share pages with one another as often as a walk's halves do.

    R-hat cannot tell apart two regions whose degrees are alike. This can.
    """
    shared = overlaps(sample)
    rates = shared / np.outer(shared.diagonal(), shared.diagonal())
    walks = np.arange(len(shared)) // 2
    is_across = walks[:, None] < walks
    if shared[is_across].sum() < FEWEST_MEETINGS:
        return None
    return float(rates[::2, 1::2].diagonal().mean() / rates[is_across].mean())
