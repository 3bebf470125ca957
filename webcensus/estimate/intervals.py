"""What every estimator gives: a figure with its 95% interval, how far to trust it, and why."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

NO_SPREAD = "The sample has no spread by which to judge its error."


class Interval(NamedTuple):
    estimate: float
    low: float
    high: float

    def scaled(self, factor: float) -> "Interval":
        return Interval(*(value * factor for value in self))

    def times(self, other: "Interval") -> "Interval":
        """The product of two independent, positive figures. On a log scale their errors add in squares."""
        estimate = self.estimate * other.estimate
        if not self.low or not other.low:
            return Interval(estimate, 0, self.high * other.high)
        below = math.hypot(math.log(self.low / self.estimate), math.log(other.low / other.estimate))
        above = math.hypot(math.log(self.high / self.estimate), math.log(other.high / other.estimate))
        return Interval(estimate, estimate / math.exp(below), estimate * math.exp(above))


class Standing(StrEnum):
    ESTIMATE = "estimate"  # the method's assumptions hold, as far as can be told
    LOWER_BOUND = "lower_bound"  # only the interval's low end is to be relied on
    WITHHELD = "withheld"


@dataclass(frozen=True)
class Estimate:
    method: str
    quantity: str
    interval: Interval | None  # None if it is withheld
    observed: float | None
    sample_size: float | None
    caveat: str = ""
    is_lower_bound: bool = False
    subject: str | None = None  # set on a detail: a pair of lists, a model, a check or a domain
    floor: float | None = None  # a lower bound, where there is no interval

    @property
    def standing(self) -> Standing:
        if self.interval is None:
            return Standing.WITHHELD if self.floor is None else Standing.LOWER_BOUND
        return Standing.LOWER_BOUND if self.is_lower_bound else Standing.ESTIMATE

    def unless_degenerate(self) -> "Estimate":
        """For a total. A sample without spread gives an interval of no width, a certainty that no sample has."""
        if not self.interval or not math.isclose(self.interval.low, self.interval.high, rel_tol=1e-6):
            return self
        return replace(self, interval=None, floor=self.observed, caveat=f"Only a lower bound. {NO_SPREAD}")
