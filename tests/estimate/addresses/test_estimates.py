import numpy as np
import pytest
from scipy.stats import hypergeom

from tests.support.calibration import addresses
from webcensus.estimate.addresses.estimates import AddressSample, KnownSite, SampledSite, address_estimates
from webcensus.estimate.addresses.totals import count_in_frame, total_in_frame


def estimated(**fields):
    return {each.quantity: each for each in address_estimates(AddressSample(**fields))}


@pytest.mark.parametrize(("frame", "servers", "drawn"), [(65_536, 700, 20_000), (65_536, 6000, 300), (1000, 300, 800)])
def test_the_interval_of_a_count_covers_95_in_100_by_exact_sums(frame, servers, drawn):
    covering = [
        n for n in range(min(servers, drawn) + 1) if (i := count_in_frame(n, drawn, frame)).low <= servers <= i.high
    ]
    assert 0.93 <= hypergeom.pmf(covering, frame, servers, drawn).sum() <= 0.97


def test_no_answer_in_a_thousand_bounds_the_count_and_a_whole_frame_is_exact():
    assert count_in_frame(0, 1000, 10**9) == (0, 0, pytest.approx(0.003827e9, rel=1e-3))
    assert count_in_frame(7, 256, 256) == (7, 7, 7)
    assert total_in_frame([3, 40], 256, 256) == (43, 43, 43)


def test_no_fewer_addresses_were_missed_than_were_seen_to_come_back():
    found = {"silent": 200, "retried": 200, "revived": 3}
    assert estimated(frame=256, drawn=256, found=found)["outage_addresses"].interval[:2] == (3, 3)


def test_pages_are_mean_pages_times_sites_as_for_lawrence_and_giles():
    sites = [SampledSite(str(n), 289, False) for n in range(2800)]
    found = estimated(frame=10**9, drawn=10**6, found={"servers": 2800}, sites=sites)
    assert found["pages"].interval.estimate == pytest.approx(289 * 2.8e6)
    assert found["pages"].is_lower_bound
    doubled = estimated(frame=10**9, drawn=10**6, found={"servers": 2800}, sites=sites, given_factor=2)
    assert doubled["pages"].interval.estimate == pytest.approx(289 * 5.6e6)


def test_known_giants_are_added_and_not_scaled():
    sites = [SampledSite(str(n), 10, False) for n in range(100)]
    fields = {"frame": 10_000, "drawn": 1000, "found": {"servers": 100}, "known_sites": [KnownSite(5000, False)] * 10}
    pages = estimated(sites=sites, **fields)["pages"]
    assert (pages.interval.estimate, pages.is_lower_bound) == (pytest.approx(60_000), False)
    assert estimated(sites=[*sites, SampledSite("new giant", 6000, False)], **fields)["pages"].is_lower_bound


def test_a_dead_network_or_a_stopped_run_gives_no_figure():
    assert {each.interval for each in estimated(frame=1000, drawn=100, found={"unreached": 100}).values()} == {None}
    stopped = estimated(
        frame=1000, drawn=100, found={"servers": 9}, sites=[SampledSite("a", 5, False)], is_finished=False
    )
    assert (stopped["servers"].interval.estimate, stopped["pages"].interval) == (90, None)


def test_pages_cover_with_giants_known_and_bound_without():
    sizes = (5 * (1 + np.random.default_rng(0).pareto(1.15, addresses.SERVERS))).astype(int)
    assert [row for row in addresses.pages("Pareto", sizes, 100) if row["coverage"] < 0.9] == []


@pytest.mark.parametrize(
    ("sites", "addresses", "standing", "figure"),
    [
        (2600, 260, "withheld", None),
        (3, 1, "withheld", None),
        (3900, 3000, "lower_bound", 6900),
        (9, 9, "lower_bound", 6000),
    ],
)
def test_the_crowding_of_known_addresses_is_not_carried_over_to_others(sites, addresses, standing, figure):
    known = {"resolved_sites": sites, "resolved_addresses": addresses, "sites": [SampledSite("a", 5, False)]}
    found = estimated(frame=60_000, drawn=6000, found={"servers": 600}, **known)["sites"]
    assert (found.standing, found.interval and found.interval.estimate) == (standing, figure)


def test_a_given_factor_never_makes_fewer_sites_than_were_seen():
    fields = {"frame": 1000, "drawn": 100, "found": {"servers": 10}, "resolved_sites": 190, "resolved_addresses": 2}
    assert estimated(given_factor=2, **fields)["sites"].interval[:2] == (200, 190)
    refuted = estimated(given_factor=1.5, **fields)["sites"]
    assert (refuted.standing, refuted.interval, refuted.floor) == ("lower_bound", None, 190)


@pytest.mark.parametrize(("sites", "seen"), [([], 500), ([SampledSite(str(n), 7, False) for n in range(100)], 1200)])
def test_a_sample_without_spread_gives_no_interval_of_pages(sites, seen):
    known = [KnownSite(500, False)]
    pages = estimated(frame=1000, drawn=100, found={"servers": 100}, sites=sites, known_sites=known)["pages"]
    assert (pages.standing, pages.interval, pages.floor) == ("lower_bound", None, seen)
