"""Means, shares and medians of all pages, from a simple random sample that is grouped by site afterwards.

Pages of one site are alike. So each large site is a stratum: it weighs what it has of the census, not what it happened
to get of the sample, and only the spread within strata is left as error. The small sites make one stratum together.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from webcensus.estimate.intervals import Interval
from webcensus.estimate.proportions import Z

Values = NDArray[np.float64]

_EXPECTED, _LEAST = 10, 3  # pages of the sample that a stratum must be due, and must have got
_RESAMPLES = 1000
_CELLS_AT_ONCE = 2_000_000


class Strata:
    def __init__(self, sites: Sequence[str], site_pages: Mapping[str, int], frame: int) -> None:
        """`sites` has the site of each page of the sample, and `frame` is the number of all pages."""
        got, size = Counter(sites), len(sites)
        large = [site for site in got if size * site_pages[site] >= _EXPECTED * frame and got[site] >= _LEAST]
        large.sort(key=lambda site: (-site_pages[site], site))
        has_rest = sum(site_pages[site] for site in large) < frame
        if large and has_rest and size - sum(got[site] for site in large) < _LEAST:
            large.pop()  # it joins the small sites, which got too few
        numbers = {site: number for number, site in enumerate(large)}
        self._stratum = np.array([numbers.get(site, len(large)) for site in sites])
        self._drawn = np.bincount(self._stratum)
        pages = [site_pages[site] for site in large]
        held = np.array([*pages, frame - sum(pages)][: len(self._drawn)])
        self._weights, self._undrawn = held / frame, 1 - self._drawn / held
        self._page_weights = (self._weights / self._drawn)[self._stratum]
        self.is_whole = size == frame

    def mean(self, values: Values) -> Interval:
        """By the bootstrap-t within strata, which allows for skew."""
        mean = float((self._page_weights * values).sum())
        groups = [values[self._stratum == number] for number in range(len(self._drawn))]
        scales = self._weights**2 * self._undrawn / self._drawn
        error = math.sqrt(sum(scale * own.var(ddof=1) for scale, own in zip(scales, groups, strict=True) if scale))
        if error <= 1e-12 * mean:
            return Interval(mean, mean, mean)
        random, shifts, variances = np.random.default_rng(0), np.zeros(_RESAMPLES), np.zeros(_RESAMPLES)
        for own, scale, drawn in zip(groups, scales, self._drawn, strict=True):
            for batch in np.array_split(np.arange(_RESAMPLES), -(-_RESAMPLES * drawn // _CELLS_AT_ONCE)):
                again = own[random.integers(drawn, size=(len(batch), drawn))]
                shifts[batch] += np.sqrt(scale * drawn) * (again.mean(1) - own.mean())
                variances[batch] += scale * again.var(1, ddof=1)
        # A resample that lacks the one page unlike the rest has no spread, and must not divide by zero.
        pivots = shifts / np.sqrt(np.maximum(variances, error**2 / len(values)))
        low, high = mean - np.quantile(pivots, [0.975, 0.025]) * error
        return Interval(mean, float(np.clip(low, 0, mean)), float(max(high, mean)))

    def share(self, holds: NDArray[np.bool_]) -> Interval:
        """Agresti and Coull's interval, with their four added pages spread over the strata."""
        share = min(float(self._page_weights[holds].sum()), 1.0)
        added = Z**2 * self._weights * self._undrawn
        smoothed = (np.bincount(self._stratum, holds) + added / 2) / (self._drawn + added)
        variance = self._weights**2 * self._undrawn * smoothed * (1 - smoothed) / (self._drawn + added)
        centre, reach = float((self._weights * smoothed).sum()), Z * float(np.sqrt(variance.sum()))
        return Interval(share, max(min(centre - reach, share), 0.0), min(max(centre + reach, share), 1.0))

    def median(self, values: Values) -> Interval:
        """Woodruff's interval: the values at either end of the interval for the share of pages below the median."""

        def at(share: float) -> float:
            return float(np.quantile(values, np.clip(share, 0, 1), weights=self._page_weights, method="inverted_cdf"))

        below = self.share(values <= at(0.5))
        reach = (
            0 if self.is_whole else (below.high - below.low + 1 / len(values)) / 2
        )  # half a page more, as steps are whole
        return Interval(at(0.5), at(0.5 - reach), at(0.5 + reach))
