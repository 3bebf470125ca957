"""The sample, its checks and its estimators, on made-up steps whose law is known and on real walks."""

import math
from itertools import islice
from random import Random
from statistics import fmean, variance

import numpy as np
import pytest

from webcensus.estimate.walks.checks import NO_IN_LINKS, NOT_MIXED, TOO_SHORT, checks_of, split_r_hat
from webcensus.estimate.walks.estimates import (
    NO_OVERLAP,
    OUT_OF_REACH,
    WIDENED,
    WalkEstimate,
    least_size,
    mean_of,
    shares_of,
    size_of,
    uniform_pages,
)
from webcensus.estimate.walks.sample import sample_from_steps
from webcensus.estimate.walks.walking import NO_INDEX, Links, index_from_links, walk

SIZE = 2000
DEGREES = np.where(np.arange(SIZE) < 200, 20, 2)  # a tenth of the pages get over half the visits
URLS = np.array([f"http://host-{page % 100}.example/{page}" for page in range(SIZE)], dtype=object)


def drawn(seed, steps=1000, walks=4):
    """Independent draws in proportion to degree: what a walk would be if it mixed at once."""
    return np.random.default_rng(seed).choice(SIZE, (walks, steps), p=DEGREES / DEGREES.sum())


def sample_of(pages, is_indexed=True):
    walks, steps = np.indices(pages.shape).reshape(2, -1)
    flat = pages.ravel()
    stays = np.random.default_rng(0).geometric(DEGREES[flat] / 300_000)
    return sample_from_steps(walks, steps, URLS[flat], DEGREES[flat], stays, np.broadcast_to(is_indexed, flat.shape))


def walked(links, seeds, steps, has_index=True):
    answers = {str(page): Links([str(each) for each in targets]) for page, targets in links.items()}
    pairs = [(url, each) for url, answer in answers.items() for each in answer.urls]
    index = index_from_links(answers, pairs, {}) if has_index else NO_INDEX
    rows = [step for number in range(4) for step in islice(walk(number, seeds, index, answers, 1), steps)]
    return sample_from_steps(*zip(*rows, strict=True)), np.array([int(step.url) for step in rows])


def random_links(pages, seed):
    random = Random(seed)
    return {page: [pages[int(len(pages) * random.random() ** 2)] for _ in range(1 + page % 7)] for page in pages}


def test_rows_are_put_in_order_and_the_first_tenth_of_each_walk_is_dropped():
    rows = [
        (number, step, f"{number}-{step}", 1, 1, True) for number, count in [(7, 20), (3, 10)] for step in range(count)
    ]
    Random(1).shuffle(rows)
    sample = sample_from_steps(*zip(*rows, strict=True))
    kept = [f"3-{step}" for step in range(1, 10)] + [f"7-{step}" for step in range(2, 20)]
    assert list(sample.urls[sample.pages]) == list(sample.of_steps([row[2] for row in rows])) == kept
    assert list(sample.halves) == [0] * 5 + [1] * 4 + [2] * 9 + [3] * 9


def test_r_hat_follows_the_textbook_formula():
    halves = [[1, 2, 3, 6], [2, 4, 4, 5], [7, 8, 6, 9], [1, 1, 2, 3]]
    within, between = fmean(map(variance, halves)), 4 * variance(map(fmean, halves))
    expected = math.sqrt((3 / 4 * within + between / 4) / within)
    assert split_r_hat(np.ravel(halves).astype(float), np.repeat(range(4), 4)) == pytest.approx(expected)


def test_intervals_hold_the_truth_95_times_in_100_though_steps_repeat():
    holds = []
    for seed in range(300):
        pages = drawn(seed, steps=400).repeat(3, axis=1)
        sample, flat = sample_of(pages), pages.ravel()
        estimates = [
            (mean_of(sample, DEGREES[flat]), 3.8),
            (shares_of(sample, np.where(flat < 500, "com", "org"))["com"], 0.25),
            (size_of(sample, flat < 500, 500), SIZE),
        ]
        holds += [[each.low <= truth <= each.high for each, truth in estimates]] * (not checks_of(sample).caveat)
    assert len(holds) > 280
    assert np.mean(holds, axis=0) == pytest.approx([0.95] * 3, abs=0.035)


@pytest.mark.parametrize("repeats", [1, 5])
def test_repeating_each_step_adds_nothing_to_the_effective_size(repeats):
    inverses = []
    for seed in range(40):
        pages = np.random.default_rng(seed).integers(200, SIZE, (4, 500)).repeat(repeats, axis=1)
        inverses.append(1 / mean_of(sample_of(pages), pages.ravel()).effective_size)
    assert 1 / fmean(inverses) == pytest.approx(4 * 450, rel=0.2)


def test_pages_without_a_value_are_left_out_of_a_mean():
    pages = drawn(1)
    sample, flat = sample_of(pages), pages.ravel()
    assert mean_of(sample, np.where(flat % 2, np.nan, 7)).value == pytest.approx(7)
    assert mean_of(sample, np.full(flat.shape, np.nan)).value is None


def test_shares_come_largest_first_and_add_up():
    pages = drawn(1)
    shares = shares_of(sample_of(pages), np.where(pages.ravel() < 200, "hub", "leaf"))
    assert list(shares) == ["leaf", "hub"]
    assert [each.value for each in shares.values()] == pytest.approx([0.9, 0.1], abs=0.01)


def test_a_share_of_everything_is_not_taken_as_certain():
    pages = drawn(1)
    share = shares_of(sample_of(pages), np.full(pages.size, "com"))["com"]
    assert share.low < 0.999 < share.high == 1


def test_a_real_walk_with_an_index_finds_the_size_and_mean_links():
    links = random_links(range(3000), 1)
    sample, pages = walked(links, ["0", "1", "2", "3"], 3000)
    size, mean = size_of(sample, pages < 900, 900), mean_of(sample, [len(links[page]) for page in pages])
    assert 2600 < size.low < 3000 < size.high < 3400
    assert 3.7 < mean.low < fmean(map(len, links.values())) < mean.high < 4.3
    assert size.caveat is mean.caveat is None


def test_a_walk_without_an_index_gives_a_lower_bound_and_no_intervals():
    sample, pages = walked(random_links(range(20_000), 1), ["5", "6", "12", "13"], 1000, has_index=False)
    size = size_of(sample, pages < 900, 900)
    assert NO_IN_LINKS in size.caveat
    assert (size.value, size.high) == (None, None)
    assert len(set(pages)) < size.low < 20_000
    assert mean_of(sample, pages).low is shares_of(sample, pages % 2)["0"].high is None
    assert uniform_pages(sample) == []


def test_walks_in_twin_regions_are_caught_though_r_hat_is_content():
    links = random_links(range(700), 1) | random_links(range(700, 1400), 1)
    sample, pages = walked(links, ["0", "700"], 2000)
    checks = checks_of(sample)
    assert checks.r_hat < 1.02
    assert (checks.has_mixed, checks.caveat) == (False, NOT_MIXED)
    assert size_of(sample, pages < 300, 300).value is None


def test_the_lower_bound_holds_for_walks_that_creep_along_a_chain():
    sample, pages = walked({page: [page + 1] for page in range(999)} | {999: []}, ["0", "300", "600", "900"], 2000)
    assert not checks_of(sample).has_mixed
    assert len(set(pages)) <= least_size(sample) <= 1000


def test_a_walk_that_keeps_to_other_degrees_is_caught_by_r_hat():
    pages = drawn(1)
    pages[0] = np.random.default_rng(1).integers(0, SIZE, 1000)
    checks = checks_of(sample_of(pages))
    assert checks.r_hat > 1.02
    assert not checks.has_mixed


@pytest.mark.parametrize(("walks", "steps"), [(0, 0), (1, 1), (4, 1), (3, 1000), (4, 200)])
def test_too_few_walks_or_steps_give_only_a_lower_bound(walks, steps):
    pages = drawn(1, steps, walks)
    sample, flat = sample_of(pages), pages.ravel()
    size = size_of(sample, flat < 500, 500)
    assert TOO_SHORT in size.caveat
    assert len(set(flat)) <= size.low <= SIZE
    assert size.value is mean_of(sample, flat).high is None
    assert all(each.high is None for each in shares_of(sample, flat % 2).values())


def test_a_nearly_full_index_widens_the_interval_and_a_poorer_one_withholds_it():
    pages = drawn(1)
    flat = pages.ravel()
    full, nearly, poor = (size_of(sample_of(pages, flat < known), flat < 500, 500) for known in (2000, 1960, 1800))
    assert nearly.low < 0.95 * full.low < 1.05 * full.high < nearly.high
    assert (full.caveat, nearly.caveat, poor.caveat, poor.value) == (None, WIDENED, NO_IN_LINKS, None)


@pytest.mark.parametrize(
    ("met", "base_size", "caveat"), [(0, 0, NO_OVERLAP), (5, 5, NO_OVERLAP), (500, 5000, OUT_OF_REACH)]
)
def test_a_base_that_the_walks_cannot_measure_by_gives_only_a_lower_bound(met, base_size, caveat):
    pages = drawn(1)
    size = size_of(sample_of(pages), pages.ravel() < met, base_size)
    assert size == WalkEstimate(None, size.low, None, None, caveat)
    assert size.low <= SIZE


def test_the_size_is_never_less_than_the_base():
    pages = drawn(1)
    size = size_of(sample_of(pages), np.full(pages.size, True), SIZE)
    assert size.low == size.value == SIZE < size.high < 1.02 * SIZE


def test_the_uniform_list_is_distinct_and_does_not_favour_hubs():
    lists = [uniform_pages(sample_of(drawn(seed))) for seed in range(10)]
    assert all(len(set(each)) == len(each) > 100 for each in lists)
    hubs = set(URLS[:200])
    assert fmean(url in hubs for each in lists for url in each) == pytest.approx(0.1, abs=0.02)
