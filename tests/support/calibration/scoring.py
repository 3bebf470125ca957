"""Estimates against the truth, as one row of the table."""

from collections.abc import Sequence
from statistics import fmean

from webcensus.estimate.intervals import Estimate, Standing

Row = dict[str, object]

MISSED = "MISSED"


def intervals(
    estimator: str, case: str, found: Sequence[Estimate], truth: float, least: float = 0.93, most: float = 0.97
) -> Row:
    """Where the assumptions hold, the interval must cover the truth about as often as it claims."""
    given = [each.interval for each in found if each.interval]
    coverage = fmean(low <= truth <= high for _, low, high in given)
    return _row(estimator, case, found, truth, coverage, _target(coverage, least, most))


def bounds(estimator: str, case: str, found: Sequence[Estimate], truth: float) -> Row:
    """Where they fail, whatever is said must hold: a lower bound's low end, or all of an interval that is not one."""
    coverage = fmean(
        not each.interval or (each.interval.low <= truth and (each.is_lower_bound or truth <= each.interval.high))
        for each in found
    )
    return _row(estimator, case, found, truth, coverage, _target(coverage, 0.95, 1))


def _row(estimator: str, case: str, found: Sequence[Estimate], truth: float, coverage: float, target: str) -> Row:
    errors = [each.interval.estimate / truth - 1 for each in found if each.interval]
    notes = [
        f"{words} in {share:.1%}"
        for standing, words in ((Standing.LOWER_BOUND, "a lower bound"), (Standing.WITHHELD, "withheld"))
        if (share := fmean(each.standing is standing for each in found))
    ]
    return {
        "estimator": estimator,
        "case": case,
        "repeats": len(found),
        "bias": fmean(errors) if errors else None,
        "coverage": coverage,
        "note": "; ".join([*notes, target]),
    }


def _target(coverage: float, least: float, most: float) -> str:
    wanted = f"{least:.0%}" if most == 1 else f"{least:.0%} to {most:.0%}"
    return f"{'target' if least <= coverage <= most else MISSED} {wanted}"
