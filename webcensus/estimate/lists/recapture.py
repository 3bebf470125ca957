"""Capture-recapture in closed form. Lists are as large as their distinct items."""

import math
from collections.abc import Sequence

import scipy  # its parts load when they are first used

from webcensus.estimate.intervals import Interval
from webcensus.estimate.proportions import Z

_BY_CHANCE = 0.001


def lycos_ratio(first: int, second: int, shared: int) -> Interval:
    """Mauldin's old set x new sample / overlap, which ecologists know as Petersen's estimator."""
    return _with_logit_interval(first * second / shared, first, second, shared)


def chapman(first: int, second: int, shared: int) -> Interval:
    """The ratio, less its bias at small overlaps."""
    return _with_logit_interval((first + 1) * (second + 1) / (shared + 1) - 1, first, second, shared)


def _with_logit_interval(estimate: float, first: int, second: int, shared: int) -> Interval:
    """Sadinle's transformed logit, which unlike Wald's interval holds at small overlaps."""
    both, only_first, only_second = shared + 0.5, first - shared + 0.5, second - shared + 0.5
    unseen, seen = only_first * only_second / both, first + second - shared
    # The last term would run away where less than one item is expected to be missing.
    spread = math.exp(Z * math.sqrt(1 / both + 1 / only_first + 1 / only_second + 1 / max(unseen, 1)))
    low, high = seen - 0.5 + unseen / spread, seen - 0.5 + max(unseen, 0.5) * spread
    return Interval(estimate, min(max(low, seen), estimate), max(high, estimate))


def chao(seen: int, alone: Sequence[int], twice: int) -> Interval:
    """Chao's lower bound, from how many items each list alone holds and how many are in exactly two.

    Her factor (t-1)/t takes the t lists to be of one size, and overstates the total when they are not. Then it
    gives way to its general form, the chance that two of the lone items come from different lists.
    """
    once, lists = sum(alone), len(alone)
    if not once:
        return Interval(seen, seen, seen)
    squares = sum(count**2 for count in alone)
    is_even = scipy.special.chdtrc(lists - 1, squares * lists / once - once) > _BY_CHANCE
    factor = (lists - 1) / lists if is_even else 1 - squares / once**2
    unseen = factor * once**2 / (2 * twice)
    variance = sum(count * ((once - count) / twice) ** 2 for count in alone) + unseen**2 / twice + unseen
    return with_unseen(seen, unseen, variance)


def with_unseen(seen: int, unseen: float, variance: float) -> Interval:
    """Takes the number unseen to be log-normal, so that the interval never falls below what was seen."""
    spread = math.exp(Z * math.sqrt(math.log1p(variance / unseen**2))) if unseen else 1
    return Interval(seen + unseen, seen + unseen / spread, seen + unseen * spread)
