import json
import shutil
import time

import pytest

from tests.support.commands import crawl, query, webcensus
from tests.support.planted_search import breadth_first, live_search, requests_until_found
from tests.support.planted_world import PlantedWorld
from tests.support.server import Answer, links, redirect, text
from tests.support.serving import served

LOCAL = ("--delay", 0, "--allow-network", "127.0.0.0/8")
CONTACT = ("--contact", "ann@a.example")


def search(web, words, *options, status=0):
    web.write_names()
    done = webcensus("search", words, "--live", "--json", "--census", web.census, *LOCAL, *options, status=status)
    return [json.loads(line)["url"] for line in done.stdout.splitlines()], done.stderr


def test_it_follows_the_likest_anchor_first_and_stops_at_enough_good_results(web):
    web.routes = {
        "http://a.example/": links("/1", "/2") + '<a href="/some">Grey things</a> <a href="/all">Grey herons</a>',
        "http://a.example/all": "<title>The grey heron</title>" + links("/hidden", "/copy", "/next", "/never"),
        "http://a.example/copy": "<title>The grey heron</title>" + links("/hidden", "/copy", "/next", "/never"),
        "http://a.example/hidden": '<meta name="robots" content="noindex">A grey heron',
        "http://a.example/next": "A heron is grey",
    }
    found, _ = search(web, "grey heron", "--seed", "http://a.example/", "--limit", 2, "--no-build")
    assert web.asked[:2] == ["http://a.example/", "http://a.example/all"]
    assert web.asked[-1] == "http://a.example/next"
    assert not {"http://a.example/1", "http://a.example/never"} & set(web.asked)
    assert len(found) == 2
    assert not {"http://a.example/hidden", "http://a.example/copy"} & set(found)


def test_under_scrapy_it_keeps_to_robots_nofollow_the_delay_and_its_own_sites(web):
    web.routes = {
        "http://a.example/robots.txt": text("User-agent: *\nDisallow: /closed"),
        "http://a.example/": "heron " + links("/closed", "/quiet", "/out", "/round", "http://b.example/"),
        "http://a.example/quiet": '<meta name="robots" content="nofollow">' + links("/beyond"),
        "http://a.example/out": redirect("http://b.example/"),
        "http://a.example/round": redirect("/"),
        "http://b.example/": "heron",
    }
    done = crawl(web, "http://a.example/", spider="chase", query="heron", delay=0.1)
    assert web.asked == [f"http://a.example/{path}" for path in ("", "quiet", "out", "round")]
    assert {hit.host for hit in web.log} == {"a.example"}
    assert min(web.gaps("a.example")) >= 0.1
    assert "needs --contact" in done.stderr


@pytest.mark.parametrize("place", ["example", "a.example"])
def test_a_site_in_the_query_bounds_the_requests_even_with_a_contact(web, place):
    web.routes = {
        "http://a.example/": links("/heron", "http://b.test/heron"),
        "http://a.example/heron": "A heron",
        "http://b.test/heron": "Another heron",
    }
    found, _ = search(web, f"heron site:{place}", "--seed", "http://a.example/", "--no-build", *CONTACT)
    assert found == ["http://a.example/heron"]
    assert {hit.host for hit in web.log} == {"a.example"}


def test_it_stops_at_max_pages_however_many_hosts_are_ready(web):
    hosts = [f"http://h{number}.example/" for number in range(12)]
    web.routes = {url: links(*hosts) for url in hosts}
    _, told = search(web, "heron", "--seed", hosts[0], "--max-pages", 4, "--no-build", *CONTACT)
    assert len(web.asked) == 4
    assert "--max-pages" in told
    assert all("ann@a.example" in hit.headers["User-Agent"] for hit in web.log)


def test_a_silent_server_does_not_keep_it_past_its_seconds(web):
    web.routes = {
        "http://a.example/": "heron " + links("/silent", "/later"),
        "http://a.example/silent": Answer(wait=55),
    }
    found, told = search(web, "heron", "--seed", "http://a.example/", "--seconds", 3, "--no-build")
    assert time.monotonic() < web.log[-1].began + 50
    assert (found, web.asked[-1]) == (["http://a.example/"], "http://a.example/silent")
    assert "--seconds" in told


def test_it_finds_a_planted_subject_with_a_third_of_the_requests_of_breadth_first():
    world = PlantedWorld(seed=1)
    assert requests_until_found(world, live_search(world)) <= requests_until_found(world, breadth_first(world)) / 3


def digests(census):
    changed = {"pages", "links", "fetches", "runs", "provenance", "my_pages"}
    tables = {name for (name,) in query(census, "show tables")} - changed
    rows = {name: f'from "{name}"' for name in tables}
    rows |= {name: f"from {name} where not is_from_live_search" for name in ("pages", "links")}
    # Sums of floating-point numbers depend on their order.
    return {
        name: sorted(str([f"{v:.6g}" if isinstance(v, float) else v for v in row]) for row in query(census, sql))
        for name, sql in rows.items()
    }


def test_what_it_fetches_joins_pages_and_the_running_server_and_changes_no_figure(web, cases_census):
    shutil.copytree(cases_census, web.census)
    with (web.census / "sites.csv").open("a") as sites:
        sites.write("deep.example/birds;Bird club;;\n")
    web.routes = {
        "http://uncrawled.example/": "<title>Herons</title>"
        + links("http://deep.example/birds/1", "/gone", "http://["),
        "http://deep.example/birds/1": "A heron stands." + links("http://a.example/", "/copy", "/hidden"),
        "http://deep.example/copy": "A heron stands." + links("http://a.example/", "/copy", "/hidden"),
        "http://deep.example/hidden": '<meta name="robots" content="noindex">heron',
    }
    wanted = {"http://uncrawled.example/", "http://deep.example/copy"}
    paths = ["/search?q=link", "/api/search?q=link", "/site/a.example", "/report/"]
    with served(web.census) as server:
        assert server.urls_for("heron") == []
        with server.kept_busy(paths, pause=1) as answers:
            search(web, "heron link", *CONTACT)  # the census's pages say "link"
        assert {status for status, _ in answers} == {200}
        assert set(server.urls_for("heron")) == wanted
        assert "Only a live search" in server.ask("/site/deep.example")[1]
    assert set(web.asked) == {*web.routes, "http://uncrawled.example/gone"}
    live = "select url, site, links, invalid_links, duplicate_of from pages where is_from_live_search order by url"
    assert query(web.census, live) == [
        ("http://deep.example/birds/1", "Bird club", 3, 0, "http://deep.example/copy"),
        ("http://deep.example/copy", "deep.example", 3, 0, None),
        ("http://deep.example/hidden", "deep.example", 0, 0, None),
        ("http://uncrawled.example/", "uncrawled.example", 2, 1, None),
    ]
    assert query(web.census, "select count(*) from links where is_from_live_search") == [(8,)]
    assert digests(web.census) == digests(cases_census)

    web.log.clear()
    assert set(search(web, "heron", "--no-build")[0]) == wanted
    assert web.asked == []
