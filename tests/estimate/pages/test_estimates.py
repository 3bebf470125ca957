"""The page sample's estimators, against the textbook and by calibration."""

import numpy as np
import pyarrow as pa
import pytest

from tests.support.calibration.pages import population, samples
from webcensus.estimate.pages.estimates import MeasuredPage, PageSample, page_estimates
from webcensus.estimate.pages.measuring import words_added
from webcensus.estimate.pages.strata import Strata
from webcensus.estimate.pages.tables import sample_estimates
from webcensus.estimate.rows import WEIGHED_KINDS


def estimates(pages, frame, drawn=None):
    sample = PageSample(frame, drawn or len(pages), pages, {"a": frame})
    return {each.quantity: each for each in page_estimates(sample)}


def alike(count, **more):
    return [MeasuredPage("a", {"html": 100 + n}, frozenset("xyz"[: n % 4]), **more) for n in range(count)]


def test_intervals_hold_about_as_often_as_they_claim_and_bounds_always():
    """200 repeats tell a coverage to three points. `benchmarks.calibration pages` holds 1,000 to 93 to 97%."""
    coverage = {row["estimator"]: row["coverage"] for row in samples("", population(60), 100, 200)}
    assert len(coverage) == 11
    assert min(coverage.values()) >= 0.9, coverage
    assert coverage["median weight"] < 0.995


def test_one_stratum_gives_agresti_and_coulls_interval():
    """(81 + 1.92) / (263 + 3.84) is 0.3107, and 1.96 standard errors of that are 0.0555."""
    share = Strata(["a"] * 263, {"a": 10**9}, 10**9).share(np.arange(263) < 81)
    assert share == pytest.approx((81 / 263, 0.2552, 0.3663), abs=1e-4)


def test_a_large_site_weighs_its_share_of_the_census_and_adds_no_error_if_its_pages_are_alike():
    sites, values = ["a"] * 70 + ["b"] * 30, np.array([10.0] * 70 + [20.0] * 30)
    assert Strata(sites, {"a": 5000, "b": 5000}, 10_000).mean(values) == pytest.approx((15, 15, 15))
    _, low, high = Strata(sites, {"a": 5, "b": 5}, 10_000).mean(values)
    assert (low, high) == pytest.approx((13 - 0.9, 13 + 0.9), abs=0.15)  # 1.96 * 10 * sqrt(0.21 / 100)


@pytest.mark.parametrize("count", [1, 2, 5, 41])
def test_a_sample_of_every_page_is_exact(count):
    found = estimates(alike(count), count)
    assert found["mean_weight"].interval == pytest.approx([100 + (count - 1) / 2] * 3)
    assert found["median_weight"].interval == (100 + (count - 1) // 2,) * 3
    assert {each.standing for each in found.values()} == {"estimate"}


@pytest.mark.parametrize(("measured", "drawn", "reason"), [(29, 29, "needs 30"), (0, 0, "has 0"), (40, 81, "Only 40")])
def test_too_few_pages_give_no_figure(measured, drawn, reason):
    [only] = estimates(alike(measured), 1000, drawn).values()
    assert (only.standing, reason in only.caveat) == ("withheld", True)


def test_what_was_blocked_makes_bounds_of_the_figures_that_it_touches():
    def bounds(**more):
        found = estimates(alike(40, **more), 1000, 44)
        assert "4 of 44" in found["median_weight"].caveat
        return [found[name].is_lower_bound for name in ("mean_weight", "median_weight", "pages_with_third_parties")]

    assert bounds() == [True, False, False]
    assert bounds(unweighed=1) == [True, True, False]
    assert bounds(unweighed=1, unrun=1) == [True, True, True]


def test_a_stopped_run_counts_only_up_to_its_first_gap():
    row = {"url": "u", "site": "a", "site_pages": 99, "is_measured": True, "unweighed": 0, "unrun": 0}
    row |= {"scripted_words": 0, "scripted_links": 0} | {f"{kind}_bytes": 1 for kind in WEIGHED_KINDS}
    pages = pa.Table.from_pylist([row | {"position": n} for n in range(50, 0, -1) if n != 36])
    assert sample_estimates(99, pages, pa.table({}), 0)[0].sample_size == 35


def test_words_that_scripts_add_are_counted_though_they_take_others_away():
    assert words_added("please wait while we load", "we sell 3 hats and hats") == 4
