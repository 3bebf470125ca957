"""Means, shares and size from the landed steps of several walks.

    sample = sample_from_steps(walk, step, url, degree, stay, is_indexed)
    checks_of(sample)                       # R-hat, and whether the walks can be trusted
    mean_of(sample, links)                  # every column has an entry for each row given above, in that order
    shares_of(sample, sectors)
    size_of(sample, is_in_base, base_size)
    uniform_pages(sample)

Each estimator runs the checks itself, and gives no interval if they fail. The population is the pages that links,
followed either way, join to the seeds.

Steps close together are alike, so the error is judged from how far the halves of the walks disagree, with Student's
t. Where the index missed a little, intervals are widened to allow for it.
"""

import math
from dataclasses import dataclass
from urllib.parse import urlsplit

import numpy as np
import scipy  # its parts load when they are first used
from numpy.typing import ArrayLike, NDArray

from webcensus.estimate.intervals import NO_SPREAD
from webcensus.estimate.proportions import wilson
from webcensus.estimate.walks.checks import Checks, checks_of, overlaps
from webcensus.estimate.walks.sample import Sample

# Walks shun what the index lacks: on the model web they met between a third and a seventh of it.
MISSED_FOR_EACH_MET = 5
FEWEST_IN_BASE = 10  # distinct pages
MOST_EXCESS_OVER_REACH = 2.5
MOST_WORTH_OVER_HOSTS = 1.5  # a share's effective size, against that of a typical property of hosts
THINNING = 4  # effective steps for each page of a uniform list

WIDENED = "The interval is widened, because the index lacks some pages or links or is out of date."
NO_OVERLAP = "The walks met too few pages of the base set."
OUT_OF_REACH = "Much of the base set seems to be gone, or to lie where the walks cannot go."


@dataclass(frozen=True)
class WalkEstimate:
    """`low` and `high` are a 95% interval. A `low` alone is a lower bound; a `value` alone describes only the walks."""

    value: float | None
    low: float | None
    high: float | None
    effective_size: float | None  # how many independent pages would have told as much
    caveat: str | None


def mean_of(sample: Sample, values: ArrayLike) -> WalkEstimate:
    """The mean over pages of something that is never negative. Pages whose value is NaN are left out."""
    checks, numbers = checks_of(sample), sample.of_steps(values).astype(np.float64)
    if np.isnan(numbers).all():
        return WalkEstimate(None, None, None, None, checks.caveat)
    mean, error, effective_size = _moments(sample, numbers)
    if checks.caveat:
        return WalkEstimate(mean, None, None, None, checks.caveat)
    if not error:
        return WalkEstimate(mean, None, None, None, NO_SPREAD)
    reach, missed = _quantile(sample) * error, _missed(checks)
    low, high = max(mean - reach, 0) * (1 - missed), (mean + reach) / (1 - missed)
    return WalkEstimate(mean, low, high, effective_size, WIDENED if missed else None)


def shares_of(sample: Sample, labels: ArrayLike) -> dict[str, WalkEstimate]:
    """The share of pages under each label that the walks met, the largest first. Labels are strings."""
    checks = checks_of(sample)
    names, codes = np.unique(sample.of_steps(labels).astype(str), return_inverse=True)
    largest_first = np.argsort(-np.bincount(codes, sample.weights), kind="stable")
    # Walks that all miss a large site agree on too small a share, so their agreement counts only up to a point.
    most_effective = 0.0 if checks.caveat else MOST_WORTH_OVER_HOSTS * _effective_size_by_host(sample)
    return {str(names[code]): _share(sample, codes == code, checks, most_effective) for code in largest_first}


def size_of(sample: Sample, is_in_base: ArrayLike, base_size: int) -> WalkEstimate:
    """Pages in all: the base set's size over its share of the sample. Failing that, a lower bound.

    The base is any set of pages, chosen without regard to these walks, that are alive and within their scope.
    Each that is not adds to the size in proportion, and only a gross excess can be noticed.
    """
    checks, is_in = checks_of(sample), sample.of_steps(is_in_base).astype(np.bool_)
    if checks.caveat or len(np.unique(sample.pages[is_in])) < FEWEST_IN_BASE:
        return WalkEstimate(None, least_size(sample), None, None, checks.caveat or NO_OVERLAP)
    share, _, effective_size = _moments(sample, is_in.astype(np.float64))
    if base_size / share > MOST_EXCESS_OVER_REACH * _size_by_meetings(sample):
        return WalkEstimate(None, least_size(sample), None, None, OUT_OF_REACH)
    low, high = wilson(share * effective_size, effective_size, _quantile(sample))
    missed, seen = _missed(checks), len(sample.urls)
    sizes = base_size / share, base_size / high * (1 - missed), base_size / low / (1 - missed)
    value, least, most = (float(max(size, seen, base_size)) for size in sizes)
    return WalkEstimate(value, least, most, effective_size, WIDENED if missed else None)


def least_size(sample: Sample) -> float:
    """A lower bound that needs no base, index or mixing: the pages seen, or recapture between a walk's halves.

    Popular pages and slow mixing both make a walk return more often than chance would, so recapture errs low.
    """
    shared = overlaps(sample)
    pairs = float(shared.diagonal()[::2] @ shared.diagonal()[1::2])
    most_recaptures = float(scipy.special.gammaincinv(shared[::2, 1::2].trace() + 1, 0.999))  # Poisson
    return float(max(len(sample.urls), math.floor(pairs / most_recaptures)))


def uniform_pages(sample: Sample) -> list[str]:
    """Distinct pages, near enough uniform and independent to be a list in capture-recapture. Empty if checks fail.

    They are where the walks stood at evenly spaced ticks, self-loops counted. The list is short, because whoever
    uses it will take its pages as independent; `size_of` uses every step, and is sharper.
    """
    if checks_of(sample).caveat:
        return []
    effective_size = min(_moments(sample, np.log(sample.degrees))[2], _effective_size_by_host(sample))
    count, clock = math.ceil(effective_size / THINNING), sample.stays.cumsum()
    steps = np.searchsorted(clock, (np.arange(count) + 0.5) * clock[-1] / count)
    return list(dict.fromkeys(sample.urls[sample.pages[steps]]))


def _moments(sample: Sample, values: NDArray[np.float64]) -> tuple[float, float, float]:
    """The weighted mean, its standard error and the effective sample size."""
    weights = np.where(np.isnan(values), 0, sample.weights)
    weights, values = weights / weights.sum(), np.nan_to_num(values)
    mean, halves = float(np.average(values, weights=weights)), 2 * sample.walks
    residuals = np.bincount(sample.halves, weights * (values - mean))
    variance = float(residuals @ residuals) * halves / (halves - 1)
    if np.ptp(values[weights > 0]) == 0 or not variance:
        # Halves that cannot disagree show nothing of the error, so take the worth of a step from its host.
        return mean, 0.0, _effective_size_by_host(sample)
    return mean, math.sqrt(variance), min(float(weights @ (values - mean) ** 2) / variance, len(values))


def _effective_size_by_host(sample: Sample) -> float:
    """For a typical property that whole hosts have or lack. Walks cross between hosts slowly, so this is small."""
    numbers: dict[str, int] = {}
    hosts = np.array([numbers.setdefault(urlsplit(url).netloc, len(numbers)) for url in sample.urls])[sample.pages]
    masses = np.zeros((2 * sample.walks, len(numbers)))
    np.add.at(masses, (sample.halves, hosts), sample.weights)
    shares, halves = masses.sum(axis=0), len(masses)
    variance = float(((masses - np.outer(masses.sum(axis=1), shares)) ** 2).sum()) * halves / (halves - 1)
    by_weights = 1 / float(sample.weights @ sample.weights)
    return min(float(1 - shares @ shares) / variance, by_weights) if variance > 1e-20 else by_weights


def _share(sample: Sample, is_member: NDArray[np.bool_], checks: Checks, most_effective: float) -> WalkEstimate:
    share, _, effective_size = _moments(sample, is_member.astype(np.float64))
    if checks.caveat:
        return WalkEstimate(share, None, None, None, checks.caveat)
    effective_size = min(effective_size, most_effective)
    (low, high), missed = wilson(share * effective_size, effective_size, _quantile(sample)), _missed(checks)
    return WalkEstimate(
        share, low * (1 - missed), high + missed * (1 - high), effective_size, WIDENED if missed else None
    )


def _quantile(sample: Sample) -> float:
    return float(scipy.special.stdtrit(2 * sample.walks - 1, 0.975))


def _missed(checks: Checks) -> float:
    """The share of the web that the walks may have passed over."""
    return MISSED_FOR_EACH_MET * (1 - checks.indexed_share)


def _size_by_meetings(sample: Sample) -> float:
    """A rough size of what the walks can reach, from how often two of them stand on one page (after Katzir)."""
    visits = np.zeros((sample.walks, len(sample.urls)))
    np.add.at(visits, (sample.halves // 2, sample.pages), 1 / np.sqrt(sample.degrees))
    visits /= np.bincount(sample.halves // 2)[:, None]
    meetings = (visits @ visits.T)[np.triu_indices(sample.walks, 1)].mean()
    return float((1 / sample.degrees).mean() / meetings)
