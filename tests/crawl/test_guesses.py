"""Requests for URLs that nothing has named."""

import re
import subprocess
from collections import Counter

import pytest

from tests.support.commands import ROOT, captures, crawl, outcomes, pages, spider_command, until, webcensus
from tests.support.server import Answer, in_turn, links, redirect, serving_routes, text

A, B, C, D, E, F = (f"http://{name}.example" for name in "abcdef")
SORRY = "<title>Page not found</title>Sorry."


def urlset(*urls):
    entries = "".join(f"<url><loc>{url}</loc></url>" for url in urls)
    return Answer(f"<urlset>{entries}</urlset>", media_type="application/xml")


def masked(url):
    return re.sub("x[0-9a-f]{14}", "*", url)


def probes(web, kind):
    return [row for row in captures(web.census, "probes") if row["kind"] == kind]


ROUTES = {
    # Bad news in many folders, and no sitemap.
    f"{A}/": links("/news/1.html", "/news/2.html", "/shop/gone", "/shop/lost", *(f"/f{n}/gone" for n in "abcdefghij")),
    f"{A}/news/1.html": "one",
    f"{A}/news/2.html": "two",
    f"{A}/*": SORRY,
    # Unknown paths lead to an error page with a link. The sitemap has the second name.
    f"{B}/robots.txt": text(""),
    f"{B}/": links("/about"),
    f"{B}/about": "about",
    f"{B}/sitemap.xml": redirect("/"),
    f"{B}/sitemap_index.xml": urlset(f"{B}/orphan"),
    f"{B}/orphan": "orphan",
    f"{B}/error": SORRY + links("/never"),
    f"{B}/*": redirect("/error"),
    # Only a home page, and a sitemap that fails.
    f"{C}/": "home",
    f"{C}/sitemap.xml": Answer("broken", 500),
    # Unknown paths lead to another site; robots.txt names the sitemap.
    f"{D}/robots.txt": text("Sitemap: /map"),
    f"{D}/map": urlset(f"{D}/1"),
    f"{D}/": "home",
    f"{D}/1": "one",
    f"{D}/*": redirect(f"{C}/parked"),
    # The first name redirects to the sitemap, and robots.txt forbids the first sibling.
    f"{E}/robots.txt": text("User-agent: *\nDisallow: /shut/\nAllow: /shut/1"),
    f"{E}/": links("/shut/1", "/open/1"),
    f"{E}/shut/1": "one",
    f"{E}/open/1": "one",
    f"{E}/sitemap.xml": redirect("/wp-sitemap.xml"),
    f"{E}/wp-sitemap.xml": urlset(f"{E}/orphan"),
    f"{E}/orphan": "orphan",
}


@pytest.fixture(scope="module")
def crawled(tmp_path_factory):
    with serving_routes(tmp_path_factory.mktemp("census")) as web:
        web.routes = ROUTES
        web.said = crawl(web, A, B, C, D, E).stderr
        yield web


def test_each_host_is_checked_once_and_bad_news_a_bounded_number_of_times(crawled):
    assert sorted(masked(row["url"]) for row in probes(crawled, "soft_404_check")) == [
        *(f"{A}/f{n}/*" for n in "abcdef"),
        f"{A}/news/*.html",
        f"{A}/shop/*",
        f"{B}/*",
        f"{B}/error",
        f"{D}/*",
        f"{E}/open/*",
    ]


def test_a_check_is_read_like_a_page_but_is_none_and_leads_nowhere(crawled):
    [end] = [row for row in probes(crawled, "soft_404_check") if row["url"] == f"{B}/error"]
    assert (end["title"], end["text"], end["hops"], end["is_page"]) == ("Page not found", "Sorry.link", 1, False)
    assert not {f"{B}/never", f"{C}/parked"} & set(crawled.asked)
    assert set(outcomes(crawled.census).values()) == {"ok"}
    assert " x " not in crawled.said
    assert "URLs with errors: 0\n" in webcensus("status", "--census", crawled.census).stdout


def test_a_sitemap_is_looked_for_only_where_robots_txt_names_none(crawled):
    assert {f"{B}/orphan", f"{E}/orphan"} <= pages(crawled.census)
    assert sorted(row["url"] for row in probes(crawled, "sitemap_guess")) == [
        f"{A}/sitemap.xml",
        f"{A}/sitemap_index.xml",
        f"{B}/sitemap.xml",
        f"{C}/sitemap.xml",
        f"{E}/sitemap.xml",
    ]


def test_no_guess_is_repeated_in_a_round_and_each_is_in_the_next(crawled):
    crawl(crawled)
    first = Counter(hit.url for hit in crawled.log)
    assert max(first.values()) == 1
    crawled.log.clear()
    crawl(crawled, spider="refresh")
    assert Counter(hit.host for hit in crawled.log) == Counter(url.split("/")[2] for url in first)


def test_guesses_that_a_kill_cut_short_are_made_by_the_next_run(web):
    web.routes = {f"{F}/": links(1, 2), f"{F}/1": "one", f"{F}/2": "two", f"{F}/x*": redirect("/error")}
    web.routes[f"{F}/error"] = in_turn(Answer(wait=300), SORRY)
    web.write_names()
    with subprocess.Popen(spider_command(web.census, F), cwd=ROOT) as process:
        until(lambda: probes(web, "soft_404_check") and f"{F}/error" in web.asked)
        process.kill()
    web.log.clear()
    crawl(web)
    assert [hit.url for hit in web.log] == [f"{F}/error", f"{F}/2"]


def test_guesses_use_no_page_budget_and_trip_no_cap(web):
    web.routes = {f"{F}/": links(1), f"{F}/*": "any page"}
    crawl(web, F, max_pages_per_site=2, max_pages=3)
    assert outcomes(web.census) == {f"{F}/": "ok", f"{F}/1": "ok"}
    assert [row["text"] for row in probes(web, "soft_404_check")] == ["any page"]
