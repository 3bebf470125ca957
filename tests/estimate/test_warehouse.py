"""Estimates from lists, planted servers and walks, through the real commands and one shared build."""

import json
import re
from collections import Counter
from statistics import fmean

import duckdb
import pyarrow.parquet as pq
import pytest

from tests.support.commands import query, webcensus
from tests.support.comparisons import comparison
from tests.support.estimated import EXCLUDED, NET, OUTSIDE, build_estimated
from webcensus.demo.survey import survey
from webcensus.demo.world import World
from webcensus.errors import Refused


@pytest.fixture(scope="module")
def folder(once):
    return once(build_estimated, "estimated")


@pytest.fixture(scope="module")
def rows(folder):
    runs = json.loads((folder / "runs.json").read_text())

    def rows_of(table, run):
        with duckdb.connect(str(folder / "census/census.duckdb"), read_only=True) as warehouse:
            found = warehouse.sql(f"from {table} where run_id = ? order by all", params=[runs[run]])
            return found.to_arrow_table().to_pylist()

    return rows_of


@pytest.fixture(scope="module")
def estimates(rows):
    """A run's estimates, by method where they are of one quantity, and else by quantity."""
    return lambda run, key="method": {
        row[key]: row for row in rows("estimates", run) if key == "quantity" or row["quantity"] != "bytes"
    }


def figures(found):
    return {name: row["estimate"] and round(row["estimate"], 1) for name, row in found.items()}


KREBS = {"chapman": pytest.approx(2383, abs=0.5), "lycos": pytest.approx(2390, abs=0.5)}


@pytest.mark.parametrize("run", ["krebs", "uniform", "one contained", "within", "lycos", "typed"])
def test_lists_give_the_published_answer_however_they_are_spelt_or_padded(estimates, run):
    assert figures(estimates(run)) == KREBS


def test_only_a_uniform_list_lifts_the_caveat(estimates):
    bound, fair = estimates("krebs")["chapman"], estimates("uniform")["chapman"]
    assert (bound["standing"], bound["quantity"], bound["observed"], bound["sample_size"]) == (
        "lower_bound",
        "urls",
        1202,
        167,
    )
    assert "Likely a lower bound, interval included" in bound["caveat"]
    assert fair["standing"] == "estimate"
    assert "lower bound" not in fair["caveat"]


def test_bytes_are_the_urls_times_their_mean_size(estimates):
    assert estimates("uniform", "quantity")["bytes"]["estimate"] == pytest.approx(2383 * 7920, rel=1e-3)
    assert "bytes" not in estimates("krebs", "quantity")


def test_four_lists_of_hosts_give_the_published_model_and_each_lists_part(estimates, rows):
    found = estimates("four")
    assert (found["loglinear"]["quantity"], found["loglinear"]["estimate"]) == (
        "hosts",
        pytest.approx(12_318.5, abs=0.05),
    )
    assert "step 1: 0.txt with 1.txt" in [row["subject"] for row in rows("estimate_details", "four")]
    lists = rows("estimate_lists", "four")
    assert [(row["items"], row["items_alone"]) for row in lists] == [(466, 403), (630, 545), (693, 621), (236, 205)]
    assert lists[0]["coverage"] == pytest.approx(466 / found["chao"]["estimate"])


@pytest.mark.parametrize(
    ("run", "reason"),
    [
        ("apart", "no overlap"),
        ("contained", "part.txt is contained in first.txt"),
        ("different", "different populations: 54% of mixed.txt lies in top-level domains where first.txt"),
        ("nothing within", "holds nothing that counts"),
    ],
)
def test_an_estimate_is_withheld_with_its_reason(estimates, run, reason):
    row = estimates(run)["chapman"]
    assert (row["standing"], row["estimate"], row["low"], row["high"]) == ("withheld", None, None, None)
    assert reason in row["caveat"]


def test_what_was_dropped_is_counted(rows):
    def counts(run, column):
        return [row[column] for row in rows("estimate_lists", run)]

    assert counts("within", "dropped_by_within") == [0, 501]
    assert counts("lycos", "dropped_by_lycos") == [0, 32]
    assert counts("typed", "unusable_lines") == [0, 1]
    assert counts("own site", "dropped_by_within") == [2, 2]


def test_sites_go_by_the_suffix_list(estimates):
    row = estimates("sites")["chapman"]
    assert (row["quantity"], row["observed"], row["sample_size"]) == ("sites", 6, 1)


def test_the_command_prints_its_answer_and_names_unusable_lines(folder):
    printed = (folder / "printed.txt").read_text()
    assert re.search(r"About 2,383 URLs \(95% interval 2,\d+ to 2,\d+\), and likely more; 1,202 were seen", printed)
    assert "line 422: 'Total'" in printed
    assert "\x1b" not in printed
    assert "<img src=x" not in (folder / "census/report/coverage.html").read_text()


def test_a_sample_of_the_whole_frame_counts_what_was_planted(estimates):
    found = estimates("whole", "quantity")
    assert figures(found) == {
        "addresses": 12,
        "servers": 10,
        "sites": None,  # the census knows one address, with three sites
        "pages": 7 + 4 + 2 + (3 + 5 + 40) + 6 + 20 + 3,
        "parked_servers": 1,
        "default_servers": 1,
        "closed_servers": 1,
        "other_addresses": 4,
        "outage_addresses": 1,
    }
    assert (found["sites"]["low"], found["sites"]["standing"]) == (None, "withheld")
    assert "at least 12." in found["sites"]["caveat"]
    assert "measured from the 3 sites" in found["sites"]["caveat"]
    assert "Capped sites: 1. The largest site holds 44%" in found["pages"]["caveat"]
    assert found["pages"]["standing"] == "lower_bound"


def test_a_server_counts_at_its_lowest_address_in_the_frame(rows):
    named = [
        row for row in rows("sampled_addresses", "whole") if row["name"] in ("three.example", "lowest-excluded.example")
    ]
    assert {row["address"]: row["is_server"] for row in named} == {
        f"{NET}.9": True, f"{NET}.10": False, f"{NET}.100": False, f"{NET}.20": True,
    }  # fmt: skip


def test_half_the_frame_is_scaled_by_the_frame_and_by_the_users_factor(estimates, rows):
    drawn, found = {row["address"] for row in rows("sampled_addresses", "half")}, estimates("half", "quantity")
    planted = {f"{NET}.{last}" for last in (1, 9, 20, 30, 31, 32, 40, 41, 42, 60)}
    assert len(drawn) == 125
    assert found["servers"]["estimate"] == pytest.approx(len(drawn & planted) * (256 - 5) / 125)
    assert found["sites"]["estimate"] == pytest.approx(2.5 * found["servers"]["estimate"])
    assert "given by the user" in found["sites"]["caveat"]


def test_of_a_stopped_run_only_the_unbroken_start_of_the_draw_counts(estimates):
    assert estimates("stopped", "quantity")["servers"]["sample_size"] == 9


def test_nothing_is_sent_outside_the_frame_or_against_robots_txt(folder):
    requests = json.loads((folder / "requests.json").read_text())
    assert {f"{NET}.{last}" for last in (51, 52, 53)} <= {address for address, _ in requests}  # these lead there
    assert [address for address, _ in requests if address in (*EXCLUDED, OUTSIDE)] == []
    assert {path for address, path in requests if address == f"{NET}.42"} == {"/robots.txt"}


def test_samples_and_walks_stay_out_of_the_census(folder):
    assert query(folder / "census", "select count(*), count(distinct site) from pages") == [(3 + 5 + 40, 3)]


def test_a_walk_without_in_links_says_so_and_gives_only_a_lower_bound(estimates, rows):
    found, pages = estimates("no index", "quantity"), survey(World(size=30)).pages
    size = found["pages"]
    assert (size["standing"], size["estimate"], size["high"]) == ("lower_bound", None, None)
    assert 50 < size["observed"] <= size["low"] <= len(pages)
    assert "no full and current index of in-links" in size["caveat"]
    assert found["mean_links"]["standing"] == "withheld"
    walked = rows("walk_pages", "no index")
    assert sum(row["steps"] for row in walked) == 600
    assert [(row["bytes"], row["links"]) for row in walked] == [
        (len(pages[row["url"]].body), len(pages[row["url"]].anchors)) for row in walked
    ]
    assert not any(row["is_in_base"] for row in walked)  # no index vouches for any of the base set


def test_walks_ask_for_no_url_twice_and_obey_robots_txt(folder):
    asked = Counter(map(tuple, json.loads((folder / "walked.json").read_text())))
    assert [url for url, times in asked.items() if times > 1 or World(size=30).is_disallowed(*url)] == []


def test_the_demo_sets_each_method_beside_the_truth(model_census):
    printed = (model_census.parent / "demo.txt").read_text().partition("How big is it?")[2]
    verdicts = dict(re.findall(r"^(.+?)  .*  ([a-z: ]+)$", printed, re.M))
    assert verdicts["Two lists of popular pages: URLs"].strip() == "lower bound: holds"
    assert verdicts["One of them, and a uniform sample: URLs"].strip() == "holds"
    assert verdicts["Random walks: pages"].strip().endswith("holds")


def test_a_census_is_a_list_of_its_pages_and_their_sizes(folder, model_census):
    first, second = comparison([str(folder / "census"), str(model_census)]).lists
    assert len(first.sizes) == 3 + 5 + 40
    assert second.sizes == dict(query(model_census, "select url, bytes from pages where is_counted"))
    assert len(second.origins) == 2


def test_a_walk_with_in_links_gives_intervals_and_a_list_that_is_uniform_in_urls_only(model_census, folder):
    web = survey(World(age=1), survey(World()))
    pages = [page for url, page in web.pages.items() if web.answers[url] == 200]
    found = {
        name: ends
        for name, *ends in query(model_census, "select quantity, low, high from estimates where method = 'walk'")
    }
    for name, truth in (("pages", len(pages)), ("mean_bytes", fmean(len(page.body) for page in pages))):
        assert found[name][0] <= truth <= found[name][1]
    [(run_id,)] = query(model_census, "select distinct run_id from walk_pages")
    base = set(pq.read_table(model_census / "raw/listed", filters=[("run_id", "=", run_id)])["url"].to_pylist())
    marks = dict(query(model_census, "select url, is_in_base from walk_pages"))
    assert {url for url in marks if marks[url]} == base & set(marks) != set()
    paths = [f"walk:{model_census}", str(folder / "base.txt")]
    assert [comparison(paths, unit=unit).is_uniform[0] for unit in ("url", "host")] == [True, False]
    drawn = query(model_census, "select url from walk_pages where is_in_uniform_sample")
    assert set(comparison(paths).lists[0].sizes) == {url for (url,) in drawn}


def test_a_walk_that_failed_its_checks_is_an_ordinary_list(folder, rows):
    compared = comparison([f"walk:{folder / 'census'}", str(folder / "base.txt")])
    assert set(compared.lists[0].sizes) == {row["url"] for row in rows("walk_pages", "no index")}
    assert compared.is_uniform == [False, False]


def test_a_census_that_is_behind_its_data_is_refused(web, folder):
    web.routes["http://a.example/"] = "<p>Hello"
    web.write_names()
    webcensus("crawl", "http://a.example/", "--census", web.census, "--delay", 0, "--no-build")
    (web.census / "census.duckdb").symlink_to(folder / "census/census.duckdb")
    with pytest.raises(Refused, match=r"since its last build\. Run `webcensus build"):
        comparison([str(web.census), str(folder / "base.txt")])
