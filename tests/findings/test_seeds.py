"""An estate of which some sites were never there, and one goes down between two rounds."""

from types import SimpleNamespace

import pytest

from tests.support.commands import crawl, query, webcensus
from tests.support.server import Answer, links, redirect, serving_routes

STEADY = "<title>Steady</title>Nothing ever changes here."
SEEDS = (
    "http://steady.example/",
    "http://falling.example/",
    "http://ended.example/project/",
    "http://moved.example/",
    "http://failing.example/",
    "http://down.example/",
    "http://former.example/",
    "http://rude.example/",
    "http://nowhere.example/",
    "bare.example",
    "bare-and-rude.example",
)


@pytest.fixture(scope="module")
def estate(tmp_path_factory):
    with serving_routes(tmp_path_factory.mktemp("seeds") / "estate") as web:
        web.routes = {
            "http://steady.example/": lambda hit: (
                Answer(status=304) if "If-None-Match" in hit.headers else Answer(STEADY, headers={"ETag": '"1"'})
            ),
            "http://falling.example/": "<title>Home</title>" + links("/more"),
            "http://falling.example/more": "<title>More</title>" + links("/"),
            "http://ended.example/project/": Answer(status=410),
            "http://moved.example/": redirect("/new/"),
            "http://failing.example/": Answer(status=500),
            "http://down.example/*": Answer(status=500),
            "http://former.example/": redirect("http://steady.example/"),
            "http://rude.example/": Answer(status=403),
            "http://www.bare.example/": Answer("Plain", headers={"Content-Type": "image/png"}),
            "http://www.bare-and-rude.example/": Answer(status=403),
        }
        first = crawl(web, *SEEDS)
        status = webcensus("status", "--census", web.census)
        fallen = "http://falling.example/", "http://falling.example/more", "http://former.example/"
        web.routes |= dict.fromkeys(fallen, Answer(status=500))
        crawl(web, spider="refresh")
    built = webcensus("build", "--census", web.census)
    return SimpleNamespace(census=web.census, crawled=first.stderr, status=status.stdout, built=built.stdout)


def test_a_seed_that_is_gone_or_down_is_its_sites_one_finding(estate):
    second = "first_found_at >= (select started_at from periods where period = 'round 2')"
    assert set(query(estate.census, f"select kind, url, detail, {second} from findings")) == {
        ("dead_seed", "http://ended.example/project/", "status 410", False),
        ("dead_seed", "http://moved.example/", "status 404, after a redirect to http://moved.example/new/", False),
        ("dead_seed", "http://nowhere.example/", "its host does not exist", False),
        ("failing_seed", "http://failing.example/", "status 500", False),
        ("failing_seed", "http://down.example/", "its robots.txt could not be read", False),
        ("failing_seed", "http://former.example/", "status 500", True),
        ("failing_seed", "http://falling.example/", "status 500", True),
    }


def test_a_server_that_said_gone_was_reached(estate):
    reasons = dict(query(estate.census, "select site, incomplete_reason from sites"))
    assert (reasons["ended.example"], reasons["failing.example"]) == ("no_entrance", "unreachable")


def test_pages_that_gave_no_answer_are_told_beside_the_changes(estate):
    assert "0 gone, 0 new, 0 changed, 1 unchanged; 2 gave no usable answer." in estate.built
    assert "2 pages</a> gave no usable answer" in (estate.census / "report/index.html").read_text()


def test_an_unchanged_page_keeps_its_size_and_format_in_the_later_round(estate):
    profile = "select count, bytes from format_profile where period = 'round 2' and served_type = 'text/html'"
    assert query(estate.census, profile) == [(1, len(STEADY))]
    assert query(estate.census, "select bytes from periods where period = 'round 2'") == [(len(STEADY) + len("Plain"),)]


def test_status_counts_the_seeds_that_the_crawl_would_try_again(estate):
    assert "2 URLs could not be read for now" in estate.crawled
    assert "Queue:    2 URLs\n" in estate.status
