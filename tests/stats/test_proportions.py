import pytest
from scipy.stats import binomtest

from webcensus.stats.proportions import wilson


def test_wilson_gives_the_published_answers():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=5e-5)  # Newcombe 1998
    assert wilson(0, 1000) == (0, pytest.approx(0.003827, abs=5e-7))


@pytest.mark.parametrize(("successes", "trials"), [(0, 1), (1, 1), (1, 29), (15, 148), (999, 1000), (7, 7)])
def test_wilson_agrees_with_scipy(successes, trials):
    assert wilson(successes, trials) == pytest.approx(binomtest(successes, trials).proportion_ci(method="wilson"))


def test_no_trials_allow_any_share_and_impossible_counts_none():
    assert wilson(0, 0) == (0, 1)
    with pytest.raises(ValueError, match="3 successes in 2 trials"):
        wilson(3, 2)
