import math
import time

import numpy as np
import pytest
from scipy.optimize import isotonic_regression
from scipy.special import ndtr
from scipy.stats import CensoredData, binomtest, ecdf

from webcensus.rot.survival import HalfLife, survival

INF = math.inf


def truth(age, half_life, shape):
    return 0.5 ** ((age / half_life) ** shape)


def simulated(rng, urls=2000, half_life=3.5, shape=1.0, sites=None, rounds=1, whole_years=True):
    """Weibull lives. With `sites`, of unequal sizes, a Gaussian copula ties the lives within each."""
    site, luck = np.arange(urls), rng.normal(size=urls)
    if sites:
        sizes = rng.lognormal(size=sites)
        site = rng.choice(sites, urls, p=sizes / sizes.sum())
        luck = 0.7**0.5 * rng.normal(size=sites)[site] + 0.3**0.5 * luck
    lives = half_life * (-np.log2(ndtr(luck))) ** (1 / shape)
    first = rng.integers(1, 11, urls) if whole_years else rng.uniform(0.1, 10, urls)
    checks = first[:, None] + np.arange(rounds)
    is_alive = checks < lives[:, None]
    return np.where(is_alive, checks, 0).max(axis=1), np.where(is_alive, INF, checks).min(axis=1), site


def checked_once(*years):
    """From an age, the number alive and the number dead, for each year."""
    rows = [row for age, alive, dead in years for row in [(age, INF)] * alive + [(0, age)] * dead]
    return *zip(*rows, strict=True), range(len(rows))


@pytest.mark.parametrize(
    "web",
    [
        {},
        {"shape": 0.6},
        {"sites": 150},
        {"shape": 1.8, "sites": 150},
        {"shape": 0.6, "rounds": 3},
        {"sites": 150, "rounds": 3, "whole_years": False},
        {"half_life": 25},
    ],
    ids=str,
)
def test_intervals_hold_the_truth_about_95_times_in_100(web):
    rng, half_life, shape = np.random.default_rng(1), web.get("half_life", 3.5), web.get("shape", 1)
    results = [survival(*simulated(rng, urls=1000, **web)) for _ in range(60)]
    points = [point for result in results for point in result.curve]
    lives = [result.half_life for result in results]
    assert 0.92 <= np.mean([low <= truth(age, half_life, shape) <= high for age, _, low, high in points]) <= 0.99
    assert np.mean([life.low <= half_life <= (life.high or INF) for life in lives]) >= 0.88  # 2.5 standard errors
    assert np.median([life.years for life in lives]) == pytest.approx(half_life, rel=0.08)


def test_with_one_check_each_the_curve_is_the_isotonic_regression_of_the_shares_alive():
    alive = [704, 693, 656, 595, 586, 538, 248, 310, 263, 116]  # of 1,000 a year, in the UK Web Archive's scans
    result = survival(*checked_once(*((age, count, 1000 - count) for age, count in enumerate(alive, 1))))
    expected = isotonic_regression(np.array(alive) / 1000, increasing=False).x
    assert [point.surviving for point in result.curve] == pytest.approx(expected, abs=1e-6)
    assert result.half_life.years == pytest.approx(6 + math.log(0.538 / 0.5) / math.log(0.538 / 0.279))
    assert result.half_life.basis == "observed"


def test_with_a_check_every_year_the_curve_is_kaplan_and_meiers():
    rng = np.random.default_rng(2)
    deaths, last_checks = np.ceil(rng.exponential(5, 500)), rng.integers(1, 9, 500)
    died = deaths <= last_checks
    result = survival(np.where(died, deaths - 1, last_checks), np.where(died, deaths, INF), range(500))
    expected = ecdf(CensoredData(deaths[died], right=last_checks[~died])).sf
    assert [point.surviving for point in result.curve] == pytest.approx(expected.evaluate(range(1, 9)), abs=1e-6)


def test_overlapping_spans_share_their_deaths():
    # With masses a, b, c on the three years, the likelihood a(a+b)(b+c)c peaks at a = c = 1/2.
    result = survival([0, 0, 1, 2], [1, 2, 3, 3], range(4))
    assert [point.surviving for point in result.curve] == pytest.approx([0.5, 0.5, 0], abs=1e-4)


def test_one_age_gives_wilsons_interval_and_names_its_assumption():
    result = survival(*checked_once((2, 81, 182)))
    assert result.curve == [pytest.approx((2, 81 / 263, 0.2553, 0.3662), abs=0.007)]
    assert result.half_life.years == pytest.approx(2 * math.log(0.5) / math.log(81 / 263))
    assert result.half_life.basis == "constant_rate"


def test_a_curve_that_stays_above_one_half_names_its_assumption():
    life = survival(*checked_once((1, 900, 100), (2, 810, 190))).half_life
    assert (life.years, life.basis) == (pytest.approx(math.log(0.5) / math.log(0.9)), "constant_rate")


def test_a_band_that_stays_above_one_half_sets_no_upper_limit():
    life = survival(*checked_once((1, 80, 20), (2, 48, 52))).half_life
    assert (life.basis, life.high) == ("observed", None)
    assert 1 < life.low < life.years < 2


@pytest.mark.parametrize(
    ("years", "reason"),
    [
        ([(1, 50, 0), (2, 50, 0)], "nothing_died"),
        ([(1, 0, 50), (2, 0, 50)], "everything_died"),
        ([(1, 8, 2), (2, 2, 8)], "too_few"),
        ([(1, 500, 2)], "too_few"),
        ([(1, 1, 0)], "too_few"),
    ],
)
def test_a_half_life_is_withheld_with_its_reason(years, reason):
    result = survival(*checked_once(*years))
    assert result.half_life == HalfLife(withheld=reason)
    assert all(0 <= low <= share <= high <= 1 and low < high for _, share, low, high in result.curve)


def test_no_deaths_still_leave_room_for_some():
    [point] = survival(*checked_once((1, 1000, 0))).curve
    assert point.low == pytest.approx(binomtest(1000, 1000).proportion_ci(method="wilson").low, abs=1e-4)


def test_urls_that_say_nothing_are_left_out():
    assert survival([], [], []).curve == []
    assert survival([0, 2, math.nan, -1, 0], [INF, 1, 1, 1, 0], ["a", "b", "c", "d", "e"]).curve == []


def test_copies_of_a_page_on_its_site_add_no_certainty():
    checks = checked_once((1, 70, 30), (2, 40, 60))
    copied = survival(*(np.repeat(column, 50) for column in checks))
    assert np.array(copied.curve) == pytest.approx(np.array(survival(*checks).curve))
    assert copied.resampled == "sites"


def test_a_single_site_is_resampled_by_url_and_says_so():
    alive, dead, _ = checked_once((2, 81, 182))
    result = survival(alive, dead, ["a.example"] * 263)
    assert result.resampled == "urls"
    assert result.curve[0][2:] == pytest.approx((0.2553, 0.3662), abs=0.007)


def test_the_order_of_the_rows_does_not_matter():
    checks = simulated(np.random.default_rng(3), sites=50, rounds=2, whole_years=False)
    assert survival(*checks) == survival(*(column[::-1] for column in checks))


def test_100_000_urls_take_seconds_and_at_most_50_ages():
    checks = simulated(np.random.default_rng(4), urls=100_000, rounds=3, whole_years=False)
    started = time.thread_time()
    result = survival(*checks)
    assert time.thread_time() - started < 5
    assert 30 < len(result.curve) <= 50
    assert result.half_life.years == pytest.approx(3.5, rel=0.03)
