import duckdb
import pytest
from jinja2 import Template
from scipy.stats import binomtest, norm

from tests.support.commands import ROOT
from webcensus.estimate.proportions import wilson


def test_wilson_gives_the_published_answers():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=5e-5)  # Newcombe 1998
    assert wilson(0, 1000) == (0, pytest.approx(0.003827, abs=5e-7))


@pytest.mark.parametrize(("successes", "trials"), [(0, 1), (1, 1), (1, 29), (15, 148), (999, 1000), (7, 7)])
@pytest.mark.parametrize("level", [0.95, 0.99])
def test_wilson_agrees_with_scipy(successes, trials, level):
    expected = binomtest(successes, trials).proportion_ci(level, method="wilson")
    assert wilson(successes, trials, norm.isf((1 - level) / 2)) == pytest.approx(expected)


@pytest.mark.parametrize(("successes", "trials"), [(0, 1), (1, 1), (81, 263), (0, 1000), (999, 1000), (2.5, 7.25)])
def test_the_warehouses_macro_gives_the_same_interval(successes, trials):
    macros = Template((ROOT / "warehouse/macros/rot.sql").read_text()).module
    columns = macros.share_with_interval("dead", f"{successes} / {trials}", trials)
    [(_, *interval)] = duckdb.sql(f"select {columns}").fetchall()
    assert interval == pytest.approx(wilson(successes, trials), rel=1e-12)


def test_no_trials_allow_any_share_and_impossible_counts_none():
    assert wilson(0, 0) == (0, 1)
    with pytest.raises(ValueError, match="3 successes in 2 trials"):
        wilson(3, 2)
