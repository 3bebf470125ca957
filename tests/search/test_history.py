"""Searching an archive by date, and the trend of a term, on the terminal and in the server."""

import json

import pytest

from tests.support.archives import digest, http, page, warc
from tests.support.commands import query, webcensus
from tests.support.serving import served
from webcensus.demo.documents import Pdf
from webcensus.lists.dates import dates_between
from webcensus.search.searching import SearchIndex, checked_question
from webcensus.store.census import Census

A, B, REPLAY = "http://a.example", "http://b.example", "http://127.0.0.1:1/web/"
PDF = Pdf(("A walrus census",), "Report").body
YEARS = {
    "2008-04-30T23:59:59Z": {
        f"{A}/moved": "<title>Moved &lt;img src=x&gt;</title>A walrus on the web log",
        f"{A}/edited": "The walrus sleeps",
        f"{A}/back": "A puffin at first",
        f"{A}/withdrawn": "A secret narwhal",
        f"{B}/": "Nothing to see",
    },
    "2010-06-01T12:00:00Z": {
        f"{A}/edited": "The seal wakes and logs the web",
        f"{A}/back": "A gannet between",
        f"{A}/mirrored": "Walruses on two sites",
        f"{A}/mirrored-again": "Walruses on two sites",
        f"{B}/mirrored": "Walruses on two sites",
    },
    "2013-01-01T00:00:00Z": {
        f"{A}/back": "A puffin at first",
        f"{A}/withdrawn": "<meta name=robots content=noindex>Withdrawn",
        f"{B}/": "A web log of walrus_count",
    },
}
FIRST, _, LAST = YEARS


def build(census):
    records = [page(url, html, date) for date, pages in YEARS.items() for url, html in pages.items()]
    records.append(warc(f"{A}/moved", http(status=301, Location=f"{B}/"), LAST))
    pdf = http(PDF, media_type="application/pdf")
    records += [warc(f"{A}/report.pdf", pdf, date, Payload_Digest=digest(PDF)) for date in (FIRST, LAST)]
    (census.parent / "searched.warc").write_bytes(b"".join(records))
    (census.parent / "searched.cdx").write_text(f"k 20150101000000 {A}/listed text/html 200 - 9\n")
    webcensus("import", "searched.warc", "searched.cdx", "--no-build", "--census", census, cwd=census.parent)
    webcensus("build", "--replay", REPLAY, "--skip", "atlas", "--census", census)


@pytest.fixture(scope="module")
def census(once):
    return once(build, "searched")


def printed(census, *arguments):
    return [json.loads(line) for line in webcensus(*arguments, "--json", "--census", census).stdout.splitlines()]


@pytest.mark.parametrize(
    ("text", "first", "last", "found"),
    [
        ("sleeps", None, None, ""),
        ("sleeps", "2008", None, "edited:2008"),
        ("sleeps", None, "30 April 2008", "edited:2008"),
        ("sleeps", "2008-05", None, ""),
        ("sleeps", None, "2008-04-29", ""),
        ("puffin gannet", None, None, "back:2013"),
        ("puffin gannet", "2009", "2012", "back:2010"),
        ("puffin gannet", None, "2012", "back:2008 back:2010"),
        ("puffin", "2013-01-01", "2013-01-01", "back:2013"),
        ("puffin", "2009", "2012", ""),
        ("narwhal", "2008", "2008", ""),
        ("walrus", "2008", "2008", "moved:2008 edited:2008 report.pdf:2008"),
        ("census", None, None, "report.pdf:2013"),
        ("site:b.example", "2010", "2010", "mirrored:2010"),
        ("listed", "2015", None, "listed:2015"),
    ],
)
def test_dates_find_what_was_captured_between_them(census, text, first, last, found):
    hits = SearchIndex(Census(census)).search(checked_question(text, *dates_between(first, last)), 10)
    assert sorted(f"{hit.url.rpartition('/')[2]}:{hit.captured_at.year}" for hit in hits) == sorted(found.split())


@pytest.mark.parametrize("dates", [(), ("--from", "2008", "--to", "2008")])
def test_a_page_whose_url_later_redirects_is_found_with_its_date_and_its_replay(census, dates):
    [found] = printed(census, "search", '"the web log"', *dates)
    assert (found["url"], found["captured_at"], found["is_current"]) == (f"{A}/moved", FIRST, False)
    assert found["replay_url"] == f"{REPLAY}20080430235959/{A}/moved"


def test_the_terminal_marks_documents_and_gives_dates_and_the_number_of_results(census):
    shown = webcensus("search", "walrus census", "--to", "2008", "--limit", 1, "--census", census).stdout
    assert shown.startswith(f" 1. [PDF] Report\n    {A}/report.pdf  (captured 2008-04-30)\n    {REPLAY}2008")
    assert shown.endswith("Showing 1 of 3 results.\n")


def test_a_trend_counts_each_periods_pages(census):
    """2008 leaves out the page that was later withdrawn. In 2010 a copy counts once on each site."""
    points = printed(census, "trend", "walrus", "web log", "walrus_count")
    assert [(each["period"], each["denominator"]) for each in points[:4]] == [
        ("2008", 4),
        ("2010", 4),
        ("2013", 2),
        ("2015", 0),
    ]
    assert [each["count"] for each in points] == [2, 2, 1, 0, 1, 0, 1, 0, 0, 0, 1, 0]
    assert [each["share"] for each in points[:4]] == [0.5, 0.5, 0.5, None]
    of_one_site = printed(census, "trend", "walrus", "--site", "b.example")
    assert [(each["count"], each["denominator"]) for each in of_one_site] == [(0, 1), (1, 1), (1, 1), (0, 0)]
    assert "2008        4  50.0% (2)" in webcensus("trend", "walrus", "--census", census).stdout


def test_a_trend_over_rounds_agrees_with_the_warehouse(model_census):
    expected = query(
        model_census,
        r"""
        select period, count_if(regexp_matches(concat(title, ' ', text), '\brevised\b')), count(*)
        from pages_by_period inner join page_versions using (version_id)
        where is_in_scope and is_counted and not is_noindex group by period order by period
        """,
    )
    found = [(each["period"], each["count"], each["denominator"]) for each in printed(model_census, "trend", "revised")]
    assert found == expected
    assert found[0][1] == 0 < found[1][1]


def test_the_dates_of_a_crawl_find_a_page_that_has_gone_since(model_census):
    [(url,)] = query(model_census, "select min(url) from page_versions where url not in (select url from pages)")
    assert url not in [each["url"] for each in printed(model_census, "search", f"site:{url}", "--limit", 1000)]
    assert url in [each["url"] for each in printed(model_census, "search", f"site:{url}", "--from", "2000")]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["search", "a", "--from", "soon"], "--from takes a year, a month or a day"),
        (["search", "a", "--from", "2010", "--to", "2009"], "is later than"),
        (["search", "a", "--live", "--to", "2009"], "--to does not go with --live"),
        (["trend", "?"], "A term is a word or a phrase"),
        (["trend", "a site:b.example"], "--site"),
        (["trend", "a", "--site", "c.example"], "no pages of a site"),
    ],
)
def test_wrong_usage_gets_one_clear_line(census, arguments, message):
    [line] = webcensus(*arguments, "--census", census, status=2).stderr.splitlines()
    assert message in line


def test_the_server_charts_a_trend_and_leads_from_it_to_the_captures(census, browser):
    tab, hostile = browser.new_page(viewport={"width": 390, "height": 700}), '<img src="x">'
    with served(census) as server:
        tab.goto(server.url + "/trend")
        tab.get_by_role("searchbox").fill(f"web log, {hostile}")
        tab.get_by_role("button", name="Chart").click()
        assert tab.locator("#counts th").all_inner_texts() == ["Period", "Pages", "web log", hostile]
        assert tab.locator("#counts tbody tr").first.inner_text().split("\t")[:3] == ["2008", "4", "25.0% (1)"]
        assert (tab.locator(".line-1 circle").count(), tab.locator("img").count()) == (3, 0)
        assert tab.evaluate("document.documentElement.scrollWidth") <= 390
        tab.locator("#counts a").first.click()
        link = tab.locator(".results h2 a")
        assert (link.inner_text(), link.get_attribute("href")) == (
            "Moved <img src=x>",
            f"{REPLAY}20080430235959/{A}/moved",
        )
        assert "captured 2008-04-30" in tab.inner_text(".results .note")
        assert tab.inner_text(".total b") == "1 result"
        for label, value in (("Site", "b.example"), ("To", "2013")):
            tab.get_by_label(label, exact=True).fill(value)
        with tab.expect_navigation():
            tab.keyboard.press("Enter")
        assert tab.locator(".address").all_inner_texts() == [f"{B}/"]
        status, body = server.ask("/search?q=kept&from=%3Cb%3E")
        assert (status, "From takes a year" in body, 'value="kept"' in body, "<b>'" in body) == (400, True, True, False)
        assert json.loads(server.ask("/api/search?q=walrus&to=2008&limit=1")[1])["total"] == 3
        assert json.loads(server.ask("/api/trend?q=walrus")[1])["results"] == printed(census, "trend", "walrus")
        assert server.ask("/api/trend?q=a&site=c.example")[0] == 400
    tab.close()
