from datetime import datetime

from tests.support.commands import query
from tests.support.decades import DIARY, MONTHS, A


def noon(*day):
    return datetime(*day, 12)  # noqa: DTZ001


def test_a_page_is_found_with_its_date_though_its_url_now_redirects(decades):
    assert query(decades, "from pages where url = ?", A + "/about") == []
    found = query(decades, "select url, first_captured_at, is_current from page_versions where text like '%quince%'")
    assert found == [(A + "/about", noon(2008, 4, 1), False)]


def test_a_version_is_a_distinct_text_whenever_it_was_captured(decades):
    versions = """
        select regexp_extract(text, 'First|Second|Third|Write'), first_captured_at, last_captured_at, captures
        from page_versions where url = ?
    """
    assert query(decades, versions + " order by 2", A + "/news") == [
        ("First", noon(2008, 4, 1), noon(2008, 4, 3), 2),
        ("Second", noon(2008, 4, 2), noon(2008, 4, 2), 1),
        ("Third", noon(2013, 2, 1), noon(2013, 2, 1), 1),
    ]
    assert query(decades, versions, A + "/") == [("Write", noon(2008, 4, 1), noon(2008, 9, 1), 2)]


def test_no_text_is_stored_twice(decades):
    assert query(decades, "select distinct is_current, text is null from stored_versions order by all") == [
        (False, False),
        (True, True),
    ]


def test_a_refresh_adds_a_version_only_for_another_text_and_a_304_prolongs_one(cases_census, model_census):
    texts = "select text from page_versions where url = ? order by first_captured_at"
    assert query(cases_census, texts, A + "/edited") == [("before",), ("after",)]
    assert query(cases_census, texts, A + "/nonce") == [("same",)]
    prolonged = """
        select distinct fetched_at = last_captured_at from fetches left join page_versions using (version_id)
        where outcome = 'not_modified' and period is not null and fetches.url in (select url from pages)
    """
    assert query(model_census, prolonged) == [(True,)]


def test_hundreds_of_months_each_hold_their_own_captures(decades):
    assert [name for (name,) in query(decades, "select period from periods order by period_number")] == [
        *MONTHS,
        "2019-01",
    ]
    titles = "select period, title from pages_by_period inner join page_versions using (version_id, url) where url = ?"
    assert dict(query(decades, titles, DIARY + "/")) == {month: f"Diary of {month[:4]}" for month in MONTHS}
    urls = dict(query(decades, "select period, value from statistics_by_period where name = 'urls'"))
    assert {urls[month] for month in MONTHS if month[:4] not in ("2008", "2013")} == {1}


def test_consecutive_periods_are_compared_page_by_page(decades):
    changes = dict(query(decades, "select period, change from page_changes where url = ?", DIARY + "/"))
    expected = {month: "changed" if month.endswith("-01") else "unchanged" for month in MONTHS[1:]}
    assert changes == expected | {"2019-01": "not_checked"}


def test_a_page_that_the_archive_skipped_for_a_while_is_not_new_when_it_returns(decades):
    changes = "select period, change, compared_with from page_changes where url = ? order by period_number"
    first = [("2008-04", "new", None), ("2008-05", "not_checked", "2008-04")]
    assert query(decades, changes, A + "/about") == [*first, ("2013-02", "gone", "2008-04")]
    assert query(decades, changes, A + "/news")[:3] == [*first, ("2013-02", "changed", "2008-04")]


def test_a_status_is_as_of_its_date_and_only_a_live_answer_makes_a_site_live(decades, cases_census):
    assert query(decades, "select distinct status from sites where is_in_scope") == [("archived",)]
    for table, name in (("sites", "site"), ("hosts", "host")):
        assert query(decades, f"select status_at from {table} where {name} = 'b.example'") == [(noon(2008, 4, 1),)]
    crawled = query(cases_census, "select status, status_at is not null from sites where site = 'a.example'")
    assert crawled == [("live", True)]


def test_a_revisit_of_a_redirect_or_an_error_is_that_and_its_index_line_adds_nothing(decades):
    revisits = "select url, outcome, status, redirect_to from fetches where is_revisit order by url"
    assert query(decades, revisits) == [
        (A + "/", "ok", 200, None),
        (A + "/missing", "error_status", 404, None),
        (A + "/moved", "redirect", 301, A + "/about"),
        (A + "/unheard-of", "unresolved_revisit", None, None),
    ]
    assert query(decades, "select count(*) from fetches where url = ?", A + "/") == [(2,)]


def test_a_period_known_only_from_an_index_has_no_bytes_rather_than_none(decades):
    of_2019 = "where period = '2019-01'"
    assert query(decades, f"select captures, captures_without_content, bytes from periods {of_2019}") == [(1, 1, None)]
    assert query(decades, f"select value from statistics_by_period {of_2019} and name = 'bytes'") == [(None,)]


def test_sites_that_gave_only_scripts_or_like_buttons_are_resources_of_others(decades):
    resources = query(decades, "select site, is_in_scope, is_complete from sites where is_resource_only order by site")
    assert resources == [(f"{name}.example", False, None) for name in ("ads", "counter", "scripts")]
    assert query(decades, "select is_in_scope from hosts where host = 'static.a.example'") == [(True,)]
    social = "select period, is_in_scope from {} where site = 'social.example' order by period"
    for table in ("sites_by_period", "pages_by_period"):
        assert query(decades, social.format(table)) == [("2008-04", False), ("2013-02", True)]
    assert query(decades, "select value from statistics_by_period where name = 'sites' and period = '2008-04'") == [
        (3,)
    ]


def test_formats_are_told_from_the_content_whatever_the_header_says(decades):
    gifs = "select served_type, detected_type, format_version, count from format_profile where pronom_id = 'fmt/4'"
    assert set(query(decades, gifs)) == {("image/png", "image/gif", "89a", 1), (None, "image/gif", "89a", 1)}
