"""`import --cdx-server`, against stand-ins."""

import pytest

from tests.support.cdx_servers import common_crawl, row, wayback
from tests.support.commands import captures, webcensus
from tests.support.server import Answer, redirect, text
from webcensus.archives.cdx_server.paging import NoIndex, Position, after, page_url, query_url
from webcensus.archives.filters import Filters
from webcensus.store.census import Census

SERVER = "http://archive.example/cdx"
URLS = [f"http://{host}a.example/{number}?action=delete" for host in ("", "www.") for number in range(4)]
ROWS = [*map(row, URLS), row("http://b.example/"), row("http://a.example/early", "20010101000000")]


def run_import(web, *arguments, server=SERVER, status=0):
    web.write_names()
    pace = ["--delay", "0.05", "--allow-network", "127.0.0.0/8"]
    command = ["import", "--cdx-server", server, *arguments, *pace, "--census", web.census, "--no-build"]
    return webcensus(*command, status=status).stderr


def landed(web):
    return sorted(each["url"] for each in captures(web.census))


@pytest.mark.parametrize(
    "server", [wayback(ROWS), wayback(ROWS, has_numbered_pages=False), common_crawl(ROWS)], ids=range(3)
)
def test_every_page_is_read_at_the_delay_and_nothing_else_is_asked(web, server):
    web.routes = {SERVER + "?*": server, "http://a.example/*": "never asked"}
    told = run_import(web, "--within", "a.example,www.a.example", "--from", "2005", server=SERVER + "?key=secret")
    assert "Read 8 records: 8 imported" in told
    assert landed(web) == sorted(URLS)
    assert {hit.host for hit in web.log} == {"archive.example"}
    assert all("key=secret" in url for url in web.asked)
    assert min(web.gaps("archive.example")) >= 0.05
    assert Census(web.census).options().delay == 1
    assert not any("secret" in str(each) for each in captures(web.census, "probes"))
    assert list(web.census.glob(".cache/cdx-server/*")) == []


def test_a_long_retry_after_stops_it_and_the_same_command_goes_on_with_the_next_page(web):
    answer, refusal = wayback(ROWS), Answer(status=429, headers={"Retry-After": "3600"})
    web.routes = {SERVER + "?*": lambda hit: refusal if "resumeKey=" in hit.url else answer(hit)}
    assert "asks for a long rest" in run_import(web, "--within", "a.example", status=3)
    assert (len(landed(web)), len(web.asked)) == (3, 3)
    stopped_at = web.asked[-1]
    web.routes = {SERVER + "?*": answer}
    web.log.clear()
    run_import(web, "--within", "a.example", status=3)
    assert web.log == []

    for part in (web.census / "raw/probes").rglob("2*"):  # which hold the rest that is owed
        part.unlink()
    for receipt in (web.census / "raw/.receipts/probes").iterdir():
        receipt.unlink()
    assert "Read 9 records: 9 imported" in run_import(web, "--within", "a.example")
    assert web.asked[0] == stopped_at
    assert len(landed(web)) == 9


@pytest.mark.parametrize(
    ("routes", "status", "message"),
    [
        ({SERVER + "?*": wayback([])}, 2, "has no captures under a.example"),
        ({SERVER + "?*": "<title>Welcome</title>"}, 1, "its answer is no CDX index"),
        ({SERVER + "?*": redirect("http://other.example/"), "http://other.example/": ""}, 1, "to another server"),
        ({"http://archive.example/robots.txt": text("User-agent: *\nDisallow: /")}, 1, "robots.txt forbids"),
    ],
    ids=range(4),
)
def test_a_server_that_gives_nothing_is_told_of(web, routes, status, message):
    web.routes = routes
    assert message in run_import(web, "--within", "a.example", status=status)
    assert {hit.host for hit in web.log} == {"archive.example"}


def test_without_a_domain_or_a_server_nothing_is_asked(web):
    web.routes = {SERVER + "?*": wayback(ROWS)}
    assert "--within a.example" in run_import(web, status=2)
    assert "Give PATH" in webcensus("import", "--within", "a.example", "--census", web.census, status=2).stderr
    assert web.log == []


def test_the_query_keeps_the_users_parameters_and_names_whole_periods():
    query = query_url(SERVER + "?url=x&limit=2", "a.example", Filters.given((), "2008", "2012-06"))
    assert query == f"{SERVER}?url=a.example&matchType=domain&output=json&from=20080101000000&to=20120630235959&limit=2"
    assert (
        page_url(query, Position("key", key="a%2Cb+2 #&")) == query + "&showResumeKey=true&resumeKey=a%2Cb+2%20%23%26"
    )


def test_a_server_that_cannot_page_is_asked_for_everything_and_one_that_goes_round_is_left():
    lines = "".join(" ".join(each) + "\n" for each in ROWS[:2]).encode()
    assert after(SERVER + "?limit=2", Position(), lines) == (Position("whole"), b"")
    assert after(SERVER + "?limit=3", Position(), lines) == (Position("done", 1), lines)
    with pytest.raises(NoIndex, match="same resume key"):
        after(SERVER, Position("key", key="k"), lines + b"\nk\n")
