"""Which pages count in the census of cases. `tests/support/counting_web.py` has its pages."""

import re

import pytest

from tests.support.commands import query
from tests.support.counting_web import BLOG, KEPT, SOFT, SPELT, WIKI
from tests.support.indexes import urls_for
from webcensus.rot.panels import census_panel, uncounted_in
from webcensus.search.searching import SearchIndex
from webcensus.store.census import Census
from webcensus.store.history import history_of


def on(census, origin, select):
    rows = query(census, f"select * from ({select}) where url ^@ ?", origin)
    return {url.removeprefix(origin): tuple(rest) if rest[1:] else rest[0] for url, *rest in rows}


def test_copies_count_once_under_their_canonical_or_plainest_url(cases_census):
    assert on(cases_census, SPELT, "select url, uncounted_reason, copy_of from pages where not is_counted") == {
        "/a/": ("copy", f"{SPELT}/a/index.html"),
        "/a/?utm_source=x": ("copy", f"{SPELT}/a/index.html"),
        "/clock/": ("copy", f"{SPELT}/clock"),
        "/shop?colour=red": ("copy", f"{SPELT}/shop"),
        "/photo2-again": ("copy", f"{SPELT}/photo2"),
        "/cited?from=home": ("copy", f"{SPELT}/cited"),
    }


def test_a_link_to_a_copy_leads_to_the_page_that_counts(cases_census):
    assert on(cases_census, SPELT, "select url, is_orphan, depth from pages")["/cited"] == (False, 1)


def test_machinery_does_not_count_and_its_links_keep_their_rows_but_join_no_figure(cases_census):
    assert on(cases_census, WIKI, "select url, uncounted_reason from pages where not is_counted") == dict.fromkeys(
        ["/index.php?title=Egret&action=history", "/index.php?title=Egret&oldid=3", "/cart", "/members"], "utility"
    )
    assert query(cases_census, "select source_url from links where target_url like '%pay.%'") == [(f"{WIKI}/cart",)]
    assert query(cases_census, "from site_links where source_site = 'wiki.example'") == []


def test_a_site_that_is_all_noindex_and_names_wrong_canonicals_counts_whole(cases_census):
    assert list(on(cases_census, KEPT, "select url, is_counted from pages").values()) == [True] * 6


def test_a_soft_404_is_no_page_and_a_link_to_it_is_broken_since_it_became_one(cases_census):
    assert on(cases_census, SOFT, "select url, uncounted_reason from pages") == {
        "/": None,
        "/on-404": None,
        "/show": "soft_404",
        "/closed": "soft_404",
    }
    broken = """select url, broken_links.verdict, broken_links.outcome, period from broken_links
        inner join fetches on first_broken_at = fetched_at and url = target_url"""
    assert on(cases_census, SOFT, broken) == {
        "/closed": ("dead", "soft_404", "round 1"),
        "/show": ("dead", "soft_404", "round 2"),
    }
    assert on(cases_census, SOFT, "select url, change from revisits where change != 'unchanged'") == {"/show": "gone"}


@pytest.mark.parametrize(
    ("site", "expected"),
    [
        ("spelt", [(11, 17, None)] * 2),
        ("wiki", [(5, 9, None)] * 2),  # one of its links gives a 500
        ("soft", [(3, 4, None), (2, 4, None)]),
        ("shell", [(1, 1, "needs_scripts")] * 2),
        ("closed", [(None, None, "blocked")] * 2),
    ],
)
def test_each_period_has_its_pages_beside_their_urls_and_why_some_may_be_missing(cases_census, site, expected):
    select = "select pages, page_urls, incomplete_reason from sites_by_period where site = ? order by period"
    assert query(cases_census, select, f"{site}.example") == expected
    assert query(cases_census, "from sites where (is_complete is false) != (incomplete_reason is not null)") == []


def test_a_box_that_changes_on_every_page_changes_no_content(cases_census):
    assert on(cases_census, BLOG, "select url, change, is_content_changed from revisits") == {
        "/": ("changed", True),
        "/voles": ("changed", True),
        "/weasels": ("new", None),
    } | dict.fromkeys(["/otters", "/stoats", "/badgers", "/martens", "/shrews"], ("changed", False))
    assert query(cases_census, "select count from page_changes_by_period where change = 'changed'") == query(
        cases_census, "select count(*) from revisits where is_content_changed"
    )


def test_search_finds_no_machinery_and_gives_a_copy_as_the_page_that_counts(cases_census):
    index = SearchIndex(Census(cases_census))
    assert urls_for(index, "egret site:wiki.example") == [f"{WIKI}/index.php?title=Egret"]
    assert urls_for(index, "scarves") == [f"{SPELT}/shop"]
    assert {f"{SPELT}/a/", f"{SPELT}/a/index.html"} & set(urls_for(index, "site:spelt.example", 20)) == {
        f"{SPELT}/a/index.html"
    }


def test_the_panel_of_rot_has_counted_pages_and_those_that_once_were(cases_census):
    census = Census(cases_census)
    with history_of(census) as history:
        drawn = {member.url for member in census_panel(history, [], 1000, 1, uncounted_in(census))}
    assert drawn == {url for (url,) in query(cases_census, "select url from pages where is_counted")} | {f"{SOFT}/show"}


def test_the_report_says_what_does_not_count_and_why_a_site_is_incomplete(cases_census):
    page = (cases_census / "report/coverage.html").read_text()
    assert "a copy of a page that counts" in page
    assert re.search(r"shell\.example</a></td>\s*<td[^>]*>needs scripts<", page)
