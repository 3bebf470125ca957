import numpy as np
import pytest

from tests.support.calibration.coverage import lists_and_sitemaps, row_from, samples, stopped_crawls
from tests.support.calibration.lists import Pages
from tests.support.calibration.scoring import MISSED
from webcensus.demo.survey import survey
from webcensus.demo.world import World
from webcensus.estimate.coverage.sentence import coverage_advice, coverage_sentence

HALF_HELD = [(900, 100, 100)]  # of 1,000 pages held, and a list of 200


def test_a_random_sample_gives_an_estimate_with_its_interval():
    """Half of the sample is held. Wilson's interval for 100 of 200 is 43.1% to 56.9%."""
    row = row_from(1000, random_sample=HALF_HELD, unread_urls=[(90, 100, 500)])
    assert coverage_sentence(row).startswith("The census holds 1,000 of about 1,990 pages, so it missed 49.8% (4")
    assert coverage_sentence(row).endswith("going by the random sample mine.csv.")
    assert [1 - 1000 / row[end] for end in ("low", "high")] == pytest.approx([0.431, 0.569], abs=0.01)
    assert coverage_advice(row) == ""


def test_other_evidence_gives_the_highest_bound_and_says_which():
    row = row_from(1000, walk=[(1299, 50)], page_sample=[(1100, 30)], unread_urls=[(90, 100, 50)])
    assert coverage_sentence(row) == (
        "The census holds 1,000 of at least 1,290 pages, so it missed 23% or more, going by a random walk."
    )


def test_a_bound_too_small_for_a_share_is_a_count():
    assert "of at least 10,923 pages, so it missed 3 or more" in coverage_sentence(row_from(10_920, walk=[(10_923, 9)]))


def test_a_sample_that_a_bound_contradicts_is_not_believed():
    assert row_from(1000, random_sample=HALF_HELD, walk=[(9000, 50)])["basis"] == "walk"


@pytest.mark.parametrize(
    "evidence",
    [
        {},
        {"walk": [(700, 50)]},
        {"unread_urls": [(0, 40, 5000), (0, 0, 5000)]},
        {"sitemaps": [(500, 490, 1), (9, 0, 0)]},
    ],
)
def test_what_tells_nothing_is_no_evidence(evidence):
    sentence = coverage_sentence(row_from(1000, **evidence))
    assert sentence == "The census holds 1,000 pages, and has no evidence of how many it missed."


def test_a_folder_that_the_sitemap_leaves_out_adds_no_phantom_pages():
    row = row_from(1100, sitemaps=[(0, 100, 500), (499, 0, 1)])
    assert (row["low"], "no sign of more" in coverage_sentence(row)) == (1100, True)


def test_a_sample_that_is_all_held_never_goes_below_the_count():
    row = row_from(1003, random_sample=[(803, 0, 200)])
    assert coverage_sentence(row).startswith("The census holds 1,003 of about 1,003 pages, so it missed 0% (0% to ")


@pytest.mark.parametrize(
    ("remedy", "folder", "command"),
    [
        ("crawl", "census", "webcensus crawl"),
        ("estimate", "my census", "webcensus estimate 'my census' LIST --census 'my census'"),
    ],
)
def test_the_advice_names_the_command_that_would_tell_more(remedy, folder, command):
    advice = coverage_advice(row_from(5) | {"remedy": remedy, "incomplete_sites": 2, "unread_urls": 9}, folder)
    assert advice.startswith("It could not read 2 sites in full, and left 9 URLs unread. ")
    assert advice.endswith(f": {command}")


def test_what_the_sentence_says_holds_as_often_as_it_should():
    random = np.random.default_rng(1)
    pages = Pages("made up", random.pareto(1.2, 20_000), np.arange(20_000) // 2000, None)
    rows = [*samples(pages, 1000), *lists_and_sitemaps(pages, 100), *stopped_crawls(survey(World(size=30)), 20)]
    assert [row for row in rows if MISSED in row["note"]] == []
