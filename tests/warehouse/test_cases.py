"""The warehouse of a small web of awkward cases. `tests/support/censuses.py` has its pages."""

import duckdb
import pytest

from tests.support.commands import query

A = "http://a.example"


def test_each_host_has_its_status(cases_census):
    rows = {host: tuple(rest) for host, *rest in query(cases_census, "select host, status, final_host from hosts")}
    expected = {
        "a.example": ("live", "a.example"),
        "www.moved.example": ("elsewhere", "a.example"),
        "bare.example": ("live", "www.bare.example"),
        "parked.example": ("parked", "parked.example"),
        "nowhere.example": ("dead", None),
        "gone.a.example": ("dead", None),
        "closed.example": ("blocked", None),
        "busy.example": ("blocked", None),
        "uncrawled.example": ("unknown", None),
    }
    assert {host: rows[host] for host in expected} == expected


def test_what_was_not_observed_is_null_and_what_was_left_unread_is_not_complete(cases_census):
    rows = query(cases_census, "select site, page_urls, out_links, is_in_scope, is_complete from sites")
    expected = {
        "uncrawled.example": (None, None, False, None),
        "closed.example": (None, None, True, False),
        "endless.example": (6, 0, True, False),
        "bare.example": (1, 0, True, True),
        "ann.github.io": (1, 1, True, True),
    }
    assert {site: tuple(rest) for site, *rest in rows if site in expected} == expected
    assert dict(query(cases_census, "select reason, count from unread_urls")) == {"segment_cap": 1, "error_status": 2}


def test_a_link_joins_to_the_end_of_its_redirects(cases_census):
    rows = query(
        cases_census, f"select target_url, final_url, verdict, outcome from broken_links where source_url ^@ '{A}'"
    )
    assert set(rows) == {
        (f"{A}/old", f"{A}/missing", "dead", "error_status"),
        (f"{A}/loop", None, "dead", "redirect_loop"),
        (f"{A}/flaky", f"{A}/flaky", "unknown", "error_status"),
        ("http://gone.a.example/", "http://gone.a.example/", "dead", "no_such_host"),
        ("http://[your-host/", None, "dead", "invalid_url"),
    }
    assert query(
        cases_census, "select target_site, links from site_links where source_site = 'a.example' order by 1"
    ) == [
        ("b.example", 1),
        ("uncrawled.example", 1),
    ]


def test_a_link_is_broken_since_its_first_failure(cases_census):
    since = """select min(period) from broken_links
        inner join fetches on first_broken_at = fetched_at and url = final_url
        where target_url = ?"""
    assert query(cases_census, since, f"{A}/old") == [("round 1",)]
    assert query(cases_census, since, f"{A}/flaky") == [("round 2",)]


def test_pages_are_one_each_and_outlive_a_passing_failure(cases_census):
    rows = query(cases_census, "select url, links, invalid_links, is_orphan, depth from pages where site = 'a.example'")
    assert {url.removeprefix(A): tuple(rest) for url, *rest in rows} == {
        "/": (12, 0, False, 0),
        "/twenty": (20, 1, False, 1),
        "/p;jsessionid=AB12.node3?x=1": (1, 0, False, 1),
        "/orphan": (0, 0, True, None),
    } | dict.fromkeys(["/flaky", "/edited", "/nonce"], (0, 0, False, 1))
    assert query(cases_census, "select url from urls where is_in_sitemap and site = 'a.example'") == [(f"{A}/orphan",)]


def test_link_elements_and_a_sitemap_seed_lead_to_pages_and_are_no_links(cases_census):
    rows = query(cases_census, "select title, links, is_orphan, depth from pages where site = 'listed.example'")
    assert sorted(rows) == [("First", 0, False, 0), ("Second", 0, False, 1), ("Third", 0, True, None)]
    for table in ("links", "broken_links"):
        assert query(cases_census, f"from {table} where source_url like '%listed.example%'") == []
    sites = "select site, out_links, is_complete from sites where site in ('listed.example', 'far.example')"
    assert query(cases_census, sites) == [("listed.example", 0, True)]


def test_revisits_tell_changed_text_from_changed_markup(cases_census):
    rows = query(
        cases_census, f"select url, change, is_text_changed from revisits where change != 'unchanged' and url ^@ '{A}'"
    )
    assert set(rows) == {
        (f"{A}/flaky", "unknown", None),
        (f"{A}/edited", "changed", True),
        (f"{A}/nonce", "changed", False),
    }


def test_sites_csv_splits_and_joins_sites(cases_census):
    sites = dict(query(cases_census, "select url, site from pages"))
    assert [sites[f"http://www.gov.example{path}"] for path in ("/", "/tax/", "/taxi")] == [
        "gov.example",
        "Tax office",
        "gov.example",
    ]
    assert query(cases_census, "select site from site_hosts where host = 'www.gov.example' order by 1") == [
        ("Tax office",),
        ("gov.example",),
    ]
    assert query(cases_census, "select status_at from hosts where host = 'www.gov.example'") == query(
        cases_census, "select max(status_at) from sites where site in ('Tax office', 'gov.example')"
    )
    assert query(cases_census, "select page_urls, out_links from sites where site = 'Twins'") == [(2, 1)]
    assert query(cases_census, "select sector, in_sites from sites where site = 'Tax office'") == [("government", 1)]
    assert query(cases_census, "select value from site_labels where site = 'Tax office' and label = 'Owner'") == [
        ("Treasury",)
    ]
    assert query(cases_census, "select length(version) from provenance where name = 'sites.csv'") == [(64,)]


def test_a_lists_other_columns_label_its_hosts(cases_census):
    assert set(query(cases_census, "from host_labels")) == {
        ("a.example", "Agency", "Archives"),
        ("bare.example", "Agency", "Weather"),
        ("www.bare.example", "Agency", "Weather"),
    }


def test_the_users_own_model_is_published_with_its_description(cases_census):
    assert query(cases_census, "select pages from my_pages where site = 'Twins'") == [(2,)]
    assert query(cases_census, "select comment from duckdb_tables() where table_name = 'my_pages'") == [
        ("One row per site of mine.",)
    ]


def test_the_file_holds_tables_and_one_view_and_every_column_is_described(model_census):
    assert query(model_census, "select view_name from duckdb_views() where not internal") == [("page_versions",)]
    assert query(model_census, "select distinct schema_name, comment is null from duckdb_tables()") == [("main", False)]
    assert query(model_census, "select column_name from duckdb_columns() where not internal and comment is null") == []
    with pytest.raises(duckdb.BinderException):
        query(model_census, "select body from fetches")
