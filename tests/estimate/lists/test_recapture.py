"""The estimators against published answers, and the choice among them."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.calibration import lists
from tests.support.calibration.lists import Pages
from webcensus.estimate.lists.estimates import list_estimates
from webcensus.estimate.lists.loglinear import equal_chances, fitted, selection
from webcensus.estimate.lists.overlaps import Groups, Listed, Overlaps
from webcensus.estimate.lists.recapture import chao, chapman, lycos_ratio


def cells_of(counts):
    """From patterns as they are printed, with the first list on the left."""
    cells = np.zeros(2 ** len(next(iter(counts))))
    for pattern, count in counts.items():
        cells[int(pattern[::-1], 2)] = count
    return cells


def estimated(sites, uniform=(), origins=()):
    """The estimates by method, from each site's counts by pattern."""
    table = np.array([cells_of(counts) for counts in sites.values()], dtype=int)
    groups, patterns = table.nonzero()
    named = [
        Listed("ABCD"[n], n in uniform, frozenset(origins[n] if origins else ()))
        for n in range(int(np.log2(table.shape[1])))
    ]
    levels = {"site": Groups(list(sites), groups, patterns, table[groups, patterns])}
    found = list_estimates(Overlaps(named, table.sum(axis=0) * 1.0, np.zeros((table.shape[1], 3)), levels), "urls")
    return {each.method: each for each in found if not each.subject}


def test_two_lists_give_the_answers_of_krebs_and_of_lycos():
    assert round(lycos_ratio(948, 421, 167).estimate) == 2390
    assert round(chapman(948, 421, 167).estimate) == 2383
    assert round(lycos_ratio(2_687_146, 680_011, 408_839).estimate) == 4_469_458


def test_lists_in_which_no_item_stands_alone_give_no_interval_of_no_width():
    by_chao = estimated({"a": {"110": 30, "101": 30, "011": 30, "111": 10}})["chao"]
    assert (by_chao.standing, by_chao.interval, by_chao.floor) == ("lower_bound", None, 100)


def test_the_snowshoe_hares_give_their_known_answers():
    assert chao(68, [5, 4, 4, 4, 4, 4], 22).estimate == pytest.approx(79.8, abs=0.05)
    # M0 depends only on how often each hare was seen.
    cells = cells_of({("1" * times).ljust(6, "0"): hares for times, hares in enumerate((25, 22, 13, 5, 1, 2), 1)})
    assert equal_chances(cells).estimate == pytest.approx(75.4, abs=0.05)


def test_four_lists_choose_the_published_model():
    counts = [0, 3, 1, 33, 0, 20, 6, 403, 3, 35, 10, 545, 11, 621, 205]
    chosen = selection(cells_of({f"{15 - place:04b}": count for place, count in enumerate(counts)}))[-1]
    assert (chosen.pairs, chosen.total.estimate) == (((0, 1),), pytest.approx(12_318.5, abs=0.05))


def test_a_model_of_three_lists_agrees_with_its_closed_form():
    counts = {"111": 30, "110": 50, "101": 40, "011": 20, "100": 300, "010": 200, "001": 100}
    unseen = 30 * 300 * 200 * 100 / (50 * 40 * 20)  # Fienberg 1972
    assert fitted(cells_of(counts), [(0, 1), (0, 2), (1, 2)]).total.estimate == pytest.approx(740 + unseen)


def test_chao_is_not_misled_by_lists_of_unlike_sizes():
    # What independent lists of a half, a tenth and a hundredth of 100,000 items are expected to hold.
    assert chao(55_450, [44_550, 4950, 450], 4950 + 450 + 50).estimate == pytest.approx(100_000)


def test_lists_that_each_miss_part_of_the_other_are_called_out():
    found = estimated({"a": {"10": 300}, "both": {"10": 150, "11": 150, "01": 150}, "b": {"01": 200}})["chapman"]
    assert found.interval is None
    assert "different populations: 50% of A lies in sites where B has next to nothing, such as a" in found.caveat


def test_a_uniform_sample_needs_only_to_cover_the_other_list():
    sites = {"small": {"10": 990, "11": 10}, "large": {"01": 990}}
    assert estimated(sites, uniform=[1])["chapman"].interval.estimate == pytest.approx(1001 * 1001 / 11 - 1)
    assert (
        "different populations"
        in estimated(sites | {"beyond": {"10": 3000}, "small": {"10": 900, "11": 100}}, uniform=[1])["chapman"].caveat
    )


def test_lists_with_other_favourites_keep_a_low_end_that_holds():
    # Each site has 1,000 pages; one list holds half of them, and the other a tenth.
    found = estimated({"a": {"10": 450, "11": 50, "01": 50}, "b": {"10": 50, "11": 50, "01": 450}})["chapman"]
    assert found.interval.low < 2000 < found.interval.estimate


def test_a_census_and_its_continuation_are_one_list():
    found = estimated({"a": {"10": 40, "11": 60, "01": 300}}, origins=[["run 1"], ["run 1", "run 2"]])["chapman"]
    assert found.interval is None
    assert "A comes from the same crawl as B, which merely continues it" in found.caveat


def test_beside_a_uniform_list_the_others_count_as_one():
    found = estimated({"a": {"100": 254, "110": 100, "101": 67, "010": 400, "011": 81, "001": 300}}, uniform=[0])
    assert next(iter(found)) == "chapman"
    assert (round(found["chapman"].interval.estimate), found["chapman"].is_lower_bound) == (2383, False)
    assert found["chao"].is_lower_bound


def test_lists_that_barely_meet_give_no_figure_that_the_data_cannot_bound():
    found = estimated({"a": {"111": 2, "100": 50, "010": 50, "001": 50}})
    assert found["chao"].interval is None
    assert found["loglinear"].interval.low >= 152


@given(
    st.integers(2, 4),
    st.lists(st.sampled_from([0, 0, 0, 1, 2, 30, 5000, 3_000_000]), min_size=15, max_size=15),
    st.booleans(),
)
def test_any_overlap_gives_ordered_finite_figures_or_a_reason(count, cells, is_uniform):
    counts = {f"{pattern:0{count}b}": cells[pattern - 1] for pattern in range(1, 2**count)}
    for each in estimated({"a": counts}, uniform=[0] * is_uniform).values():
        assert each.caveat
        if each.interval:
            assert each.interval.low <= each.interval.estimate <= each.interval.high < math.inf
            assert each.interval.low >= each.observed


def test_intervals_and_bounds_hold_over_seeded_repeats():
    random = np.random.default_rng(0)
    pages = Pages("pages", random.zipf(2, 6000), random.integers(0, 40, 6000), random.lognormal(8, 1, 6000).round())
    # Three standard errors either side of 95%, for 200 repeats.
    assert [row for row in lists.assumptions_hold(pages, 200) if not 0.90 <= row["coverage"] <= 0.995] == []
    assert [row for row in lists.assumptions_fail(pages, 40) if row["coverage"] < 0.95] == []
