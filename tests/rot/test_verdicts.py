"""One census with a list of awkward URLs, its outbound links, an archive, and a round with the network down."""

import socket

import pytest

from tests.support.commands import captures, crawl, query, webcensus
from tests.support.server import Answer, in_turn, links, redirect, serving_routes, text
from webcensus.store.census import Census

A = "http://a.example"
ARTICLE = "<title>Post</title><p>" + " ".join(f"word{letter}{other}" for letter in "abcdefg" for other in "abcdefghi")
TIMEMAP = """<http://archive.example/1/x>; rel="first memento"; datetime="Sat, 01 Jan 2005 00:00:00 GMT",
<http://archive.example/2/x>; rel="memento"; datetime="Fri, 01 Jan 2010 00:00:00 GMT",
<http://archive.example/4/x>; rel="memento"; datetime="Tue, 01 Jul 2014 00:00:00 GMT",
<http://archive.example/more>; rel="timemap", <http://unnamed.example/more>; rel="timemap"
"""
ROUTES = {
    A + "/": ARTICLE,
    A + "/robots.txt": text("User-agent: *\nDisallow: /hidden"),
    A + "/fine": ARTICLE,
    A + "/moved": redirect("/fine", 301),
    A + "/index.html": redirect("/"),
    A + "/to-home": redirect("/"),
    A + "/post/42/*": ARTICLE,
    A + "/r/comments/abcdef/*": ARTICLE,
    A + "/page/*": ARTICLE,
    A + "/topics/ai": redirect("/ai/"),
    A + "/ai/": ARTICLE,
    A + "/old-guide": redirect("/guides/informed-consent"),
    A + "/guides/informed-consent": ARTICLE,
    A + "/removed": Answer("", 410),
    A + "/loop": redirect("/loop"),
    A + "/a.pdf": Answer(b"%PDF-", media_type="application/pdf"),
    A + "/browsers-only": lambda hit: Answer(ARTICLE, 403 if "webcensus" in hit.headers["User-Agent"] else 200),
    A + "/members": redirect("/account/signin?next=members"),
    A + "/account/signin*": "<form><input type=password></form>",
    A + "/broken": Answer("oops", 500),
    A + "/idle": ARTICLE + " more words" * 30 + '<meta http-equiv=refresh content="900; url=/account/signin">',
    "http://busy.example/": Answer("slow down", 429, {"Retry-After": "3600"}),
    "http://slow.example/": Answer(ARTICLE, wait=3),
    "http://www.bare.example/": ARTICLE,
    "http://sale.example/*": "<h1>This domain is for sale</h1>",
    "http://soft.example/post/8": ARTICLE,
    "http://soft.example/*": "<title>Our site</title>Welcome!",
    "http://app.example/*": "<div id=app></div><script src=/app.js></script>",
    "http://challenge.example/robots.txt": text(""),
    "http://challenge.example/*": "<title>Just a moment...</title>Checking your browser",
    "http://unnamed.example/": "",
    "http://archive.example/timemap/" + A + "/missing": Answer(TIMEMAP, media_type="application/link-format"),
    "http://archive.example/4/x": Answer("", 404, {"Memento-Datetime": "Tue, 01 Jul 2014 00:00:00 GMT"}),
    "http://archive.example/more": text('<http://archive.example/3/x>;rel=memento;datetime="1 Jul 2015 00:00 GMT"'),
    "http://mine.example/": links(
        A + "/fine", A + "/missing", "/out", "http://nowhere.example/", "http://sale.example/"
    )
    + links("http://busy.example/", "/own-missing", "mailto:ann@a.example"),
    "http://mine.example/out": redirect(A + "/removed"),
}
EXPECTED = {
    A + "/fine": ("OK", "alive", "answers"),
    A + "/moved": ("MOVED", "alive", "answers"),
    A + "/index.html": ("MOVED", "alive", "answers"),
    A + "/post/42/any-slug": ("OK", "alive", "answers"),
    A + "/r/comments/abcdef/any-slug": ("OK", "alive", "answers"),
    A + "/page/1": ("OK", "alive", "answers"),
    A + "/topics/ai": ("MOVED", "alive", "answers"),
    A + "/old-guide": ("MOVED", "alive", "answers"),
    A + "/a.pdf": ("OK", "alive", "answers"),
    A + "/idle": ("OK", "alive", "answers"),
    A + "/blip": ("OK", "alive", "answers"),
    "bare.example": ("OK", "alive", "answers"),
    "http://soft.example/": ("OK", "alive", "answers"),
    "http://soft.example/post/8": ("OK", "alive", "answers"),
    A + "/missing": ("MISSING", "dead", "not_found"),
    A + "/removed": ("MISSING", "dead", "not_found"),
    A + "/loop": ("ERROR", "dead", "redirect_loop"),
    A + "/to-home": ("MOVED", "dead", "sent_home"),
    "http://soft.example/post/7": ("OK", "dead", "soft_404"),
    "http://sale.example/post/7": ("OK", "dead", "parked"),
    "http://nowhere.example/": ("GONE", "dead", "no_such_host"),
    "http://closed.example/": ("GONE", "dead", "refused"),
    "http://busy.example/": ("ERROR", "blocked", "refused_us"),
    A + "/browsers-only": ("ERROR", "blocked", "refused_us"),
    A + "/members": ("MOVED", "blocked", "wall"),
    "http://challenge.example/post": ("OK", "blocked", "wall"),
    A + "/hidden": (None, "blocked", "robots_disallowed"),
    A + "/broken": ("ERROR", "unknown", "error_status"),
    "http://slow.example/": ("GONE", "unknown", "timeout"),
    "https://a.example/": ("ERROR", "unknown", "tls_failure"),
    A + "/once": ("MISSING", "unknown", "unconfirmed"),
    "http://app.example/post/7": ("OK", "unknown", "needs_scripts"),
}
CENSUS_TABLES = ("pages", "links", "statistics", "statistics_by_period", "urls", "site_links")


def whole(census):
    return {table: query(census, f"from {table} order by all") for table in CENSUS_TABLES}


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("verdicts")
    (folder / "old.csv").write_text("".join(f"{url},2014\n" for url in EXPECTED))
    (folder / "offline.txt").write_text("http://nowhere.example/\nhttp://closed.example/\n")
    with serving_routes(folder / "census") as web, socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        web.other_names = {"closed.example": unused.getsockname()[1]}
        web.routes = ROUTES | {
            A + "/blip": in_turn(Answer("", 404), ARTICLE),
            A + "/once": in_turn(Answer("", 500), Answer("", 404)),
        }
        crawl(web, "http://mine.example/")
        webcensus("build", "--census", web.census)
        web.before = whole(web.census)
        crawl(web, spider="rot", file=folder / "old.csv", timeout=1, memento="http://archive.example/timemap")
        crawl(web, spider="rot", links="true")
        web.offline = webcensus("rot", folder / "offline.txt", "--census", web.census, status=1)
    return web


def rows(checked, panel, columns):
    found = query(checked.census, f"select url, {columns} from rot_checks where panel = ?", panel)
    return {url: tuple(rest) for url, *rest in found}


@pytest.mark.parametrize("url", EXPECTED)
def test_each_url_gets_its_outcome_and_verdict(checked, url):
    assert (
        rows(checked, "old.csv", "outcome, verdict, reason")[url if "//" in url else f"https://{url}/"] == EXPECTED[url]
    )


def test_checks_are_polite_and_undisguised(checked):
    assert A + "/hidden" not in checked.asked
    assert checked.asked.count("http://busy.example/") == 1  # its hour of rest outlasts the run
    assert {hit.headers["User-Agent"].partition("/")[0] for hit in checked.log} == {"webcensus"}


def test_with_our_own_network_down_all_is_unknown_and_the_run_fails(checked):
    assert set(rows(checked, "offline.txt", "outcome, verdict").values()) == {(None, "unknown")}
    assert "own network may be down" in checked.offline.stderr
    assert query(checked.census, "select dead, dead_share from rot_by_year where panel = 'offline.txt'") == [(0, None)]
    assert "offline.txt" not in (checked.census / "report/rot.html").read_text()


def test_rot_leaves_the_census_as_it_was(checked):
    assert whole(checked.census) == checked.before
    assert {row["url"].split("/")[2] for row in captures(checked.census)} == {"mine.example"}


def test_a_checks_own_options_do_not_become_the_crawls(checked):
    assert Census(checked.census).options().timeout == 60


def test_outbound_links_feed_broken_links_and_the_status_of_hosts(checked):
    assert dict(query(checked.census, "select target_url, verdict || ' ' || outcome from broken_links")) == {
        A + "/missing": "dead error_status",
        "http://mine.example/out": "dead error_status",
        "http://mine.example/own-missing": "dead error_status",
        "http://nowhere.example/": "dead no_such_host",
        "http://sale.example/": "dead parked",
    }
    statuses = {"a.example": "live", "nowhere.example": "dead", "sale.example": "parked", "mine.example": "live"}
    for table in ("select host, status from hosts", "select site, status from sites"):
        assert statuses.items() <= dict(query(checked.census, table)).items()
    assert rows(checked, "links", "outcome, verdict")["http://busy.example/"] == (None, "blocked")
    assert rows(checked, "links", "example_source_url")[A + "/missing"] == ("http://mine.example/",)


def test_only_the_named_archive_is_asked_and_the_nearest_copy_that_is_no_error_is_given(checked):
    assert dict(query(checked.census, "select url, copies from mementos where copies != 0")) == {A + "/missing": 3}
    assert rows(checked, "old.csv", "memento_url")[A + "/missing"] == ("http://archive.example/3/x",)
    assert not [hit for hit in checked.log if hit.host == "unnamed.example"]


def test_urls_that_the_guard_refused_are_named_as_a_cause_of_silence(web, tmp_path):
    web.routes = {A + "/": "home"}
    web.write_names()
    (tmp_path / "old.txt").write_text(f"{A}/\nhttp://nowhere.example/")
    told = webcensus("rot", tmp_path / "old.txt", "--census", web.census, "--no-build", status=1).stderr
    assert "--allow-network" in told
    assert not web.log
