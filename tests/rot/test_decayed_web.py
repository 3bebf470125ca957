"""Archives of the model web, against the same web years later."""

from collections import defaultdict
from datetime import UTC, datetime, timedelta

import numpy as np
import pytest
from dateutil.relativedelta import relativedelta
from scipy.stats import norm, t

from tests.support.archives import http, warc
from tests.support.commands import query, webcensus
from webcensus.demo.decay import DEEP_LINK_HALF_LIFE, SITE_HALF_LIFE, VERDICTS, DecayedWorld
from webcensus.demo.server import serving
from webcensus.estimate.proportions import wilson
from webcensus.web.sites import site_of
from webcensus.web.urls import host_of

SOFT_404S = ("soft", "sent_home", "parked")
WORLD = DecayedWorld(seed=1, size=130)
OLD = WORLD.old_pages
BEGAN = datetime.now(UTC) - timedelta(minutes=5)


def archived(url, page, years_ago):
    date = f"{BEGAN - relativedelta(years=years_ago):%Y-%m-%dT%H:%M:%SZ}"
    return warc(url, http(page.body, media_type=f"{page.media_type}; charset={page.charset}"), date)


def check_the_archives(census):
    records = [archived(old.url, old.page, old.age) for old in OLD.values()]
    records += [archived(url, old.page, 0) for url, old in WORLD.moved_pages.items()]
    (census.parent / "decay.warc").write_bytes(b"".join(records))
    webcensus("import", census.parent / "decay.warc", "--census", census, "--no-build")
    with serving(WORLD) as server:
        (census / "names.txt").write_text(server.names())
        told = webcensus("rot", "--census", census, "--delay", 0, "--timeout", 3, "--allow-network", "127.0.0.0/8")
    (census.parent / "decay.txt").write_text(told.stdout)


@pytest.fixture(scope="module")
def census(once):
    return once(check_the_archives, "decay")


def by_url(census, column):
    return {url: value for url, value in query(census, f"select url, {column} from rot_checks") if url in OLD}


def with_fate(*fates):
    return {url for url, old in OLD.items() if old.fate in fates}


def test_every_fate_is_planted_and_99_in_100_verdicts_are_right(census):
    assert {old.fate for old in OLD.values()} == set(VERDICTS)
    verdicts = by_url(census, "verdict")
    wrong = {url: (old.fate, verdicts[url]) for url, old in OLD.items() if verdicts[url] != VERDICTS[old.fate]}
    print(f"{len(OLD) - len(wrong)} of {len(OLD)} verdicts are right")
    assert len(wrong) <= len(OLD) / 100, wrong
    assert [fate for fate, verdict in wrong.values() if verdict == "dead"] == []


def test_soft_404s_reach_95_percent_precision_and_recall(census):
    called, true = {url for url, is_soft in by_url(census, "is_soft_404").items() if is_soft}, with_fate(*SOFT_404S)
    print(f"{len(called & true)} soft 404s of {len(true)} planted, {len(called)} called")
    assert len(called & true) >= 0.95 * max(len(called), len(true))


def test_the_studys_outcomes_take_answers_at_face_value(census):
    outcomes = by_url(census, "outcome")
    expected = {"unchanged": "OK", "soft": "OK", "redirected": "MOVED", "sent_home": "MOVED", "missing": "MISSING"}
    expected |= {"forbidden": "ERROR", "failing": "ERROR", "no_host": "GONE", "silent": "GONE", "disallowed": None}
    assert {fate: {outcomes[url] for url in with_fate(fate)} for fate in expected} == {
        fate: {outcome} for fate, outcome in expected.items()
    }


def test_drift_follows_the_planted_edits(census):
    drifts, scores = by_url(census, "drift"), by_url(census, "ssdeep_score")
    assert {(drifts[url], scores[url]) for url in with_fate("unchanged", "redirected")} == {("identical", 100)}
    assert {drifts[url] for url in with_fate("edited")} == {"similar"}
    assert {drifts[url] for url in with_fate("rewritten")} == {"unrecognisable"}


def test_moved_pages_are_found_and_no_others(census):
    found = {url: at for url, at in by_url(census, "found_at").items() if at}
    moved = {url: OLD[url].new_url for url in with_fate("relocated")}
    print(f"{len(found)} of {len(moved)} moved pages found")
    assert found.items() <= moved.items()
    assert len(found) >= 0.9 * len(moved)


def test_the_half_lifes_interval_holds_the_truth(census):
    intervals = {kind: ends for kind, *ends in query(census, "select kind, low, high from rot_half_lives")}
    print(intervals)
    assert intervals["deep links"][0] <= DEEP_LINK_HALF_LIFE <= intervals["deep links"][1] < 2 * DEEP_LINK_HALF_LIFE
    assert intervals["home pages"][0] <= SITE_HALF_LIFE <= (intervals["home pages"][1] or SITE_HALF_LIFE)


def effective_size(fates):
    """Korn and Graubard (1998), from the variance of a ratio estimate over clusters."""
    sizes, deaths = (np.array(list(map(measure, fates.values()))) for measure in (len, sum))
    share, sites = deaths.sum() / sizes.sum(), len(fates)
    variance = sites * np.var(deaths - share * sizes, ddof=1) / sizes.sum() ** 2
    return min(sizes.sum(), share * (1 - share) / variance * (norm.ppf(0.975) / t.ppf(0.975, sites - 1)) ** 2)


def test_shares_and_their_intervals_follow_from_the_checks(census):
    rows = query(census, "select year, dead_share, dead_low, dead_high, lost_share from rot_by_year where dead > 0")
    years = by_url(census, "year")
    assert len(rows) == 8
    for year, *shares in rows:
        dead, alive, rewritten = (
            sum(years[url] == year for url in with_fate(*fates))
            for fates in (
                [fate for fate in VERDICTS if VERDICTS[fate] == "dead"],
                [fate for fate in VERDICTS if VERDICTS[fate] == "alive"],
                ["rewritten"],
            )
        )
        fates = defaultdict(list)
        for url, old in OLD.items():
            if years[url] == year and VERDICTS[old.fate] in ("alive", "dead"):
                fates[site_of(host_of(url))].append(VERDICTS[old.fate] == "dead")
        share = dead / (dead + alive)
        expected = [
            share,
            *wilson(share * effective_size(fates), effective_size(fates)),
            share + rewritten / (dead + alive),
        ]
        assert shares == pytest.approx(expected, rel=1e-3)


def test_the_command_and_the_report_give_the_findings(census):
    assert "Half-life: " in (census.parent / "decay.txt").read_text()
    report = (census / "report/rot.html").read_text()
    for text in ("What is left of old URLs?", "Gone or unrecognisable", "How long pages last", "Dead URLs"):
        assert text in report
