"""A university's sites on WordPress, MediaWiki and their kin. The figures are those of the estate's TRUTH.md."""

import re
import shlex
from collections import defaultdict

import pytest

from tests.support.commands import WEBCENSUS, query, run

PAGES = {"Main site": 12, "Staff wiki": 16, "Events": 18, "Shop": 25, "Alumni": 10, "Museum": 25, "Physics": 3}
RENDERED = {"Course finder": 8, "Handbook": 6}
UNREADABLE = {"Old lab": "certificate"}
MAIN = "https://www.uni.example"


@pytest.fixture(scope="module")
def estate(testweb, tmp_path_factory):
    """A census of two months, with the server's log of each."""
    folder = tmp_path_factory.mktemp("estate")
    crawl = "crawl --seeds $ESTATE_SEEDS --allow-network 127.0.0.0/8 --delay 0 --assets --render shells --no-build"
    for month, command in enumerate((crawl, "refresh"), 1):
        if month == 2:
            (folder / "census/fields.csv").write_text("field,css,xpath,regex\nowner,.page-owner,,\n")
        variables = {"MONTH": str(month), "ESTATE_LOG": str(folder / f"{month}.log")}
        ran = run([testweb / "estate", "sh", "-c", f"{shlex.join(WEBCENSUS)} {command}"], cwd=folder, env=variables)
        assert "raised an error" not in ran.stderr
    return folder


@pytest.mark.parametrize("month", [1, 2])
def test_a_round_ends_by_itself_within_a_thousand_requests_and_none_acts(estate, month):
    asked = [line.split("\t")[5] for line in (estate / f"{month}.log").read_text().splitlines()]
    assert 161 < len(asked) <= 1000
    assert [path for path in asked if re.search("logout|add-to-cart|delete|action=edit|replytocom", path)] == []


def test_each_site_has_its_true_number_of_pages(estate):
    first = "select site, pages, is_complete from sites_by_period where is_in_scope and period = 'round 1'"
    sites = {site: rest for site, *rest in query(estate / "census", first)}
    assert sites.keys() == {*PAGES, *RENDERED, *UNREADABLE, "News"}
    assert {site: sites[site][0] for site in PAGES} == pytest.approx(PAGES, abs=2)
    assert 34 <= sites["News"][0] <= 51 + 2
    assert {site for site, (_, is_complete) in sites.items() if not is_complete} == set(UNREADABLE)


def test_the_sites_that_cannot_be_read_say_why(estate):
    reasons = "select site, incomplete_reason from sites where incomplete_reason is not null"
    assert dict(query(estate / "census", reasons)) == UNREADABLE


def test_the_documents_are_read_and_lead_to_a_page_that_nothing_else_links(estate):
    census = estate / "census"
    assert query(census, "select value from statistics_by_period where name = 'documents' order by period") == [
        (4,),
        (3,),
    ]
    assert query(census, "select url, format, title, text, is_tagged from documents order by url") == [
        (f"{MAIN}/files/form.docx", "docx", None, f"Send this form to {MAIN}/appeals/", None),
        *((f"{MAIN}/files/policy-{n}.pdf", "pdf", f"Policy {n}", f"Policy {n} on plagiarism", False) for n in (1, 3)),
    ]
    assert query(census, "select is_orphan from pages where url = ?", f"{MAIN}/appeals/") == [(False,)]
    assert query(census, "select pages from sites_by_period where site = 'Main site' and period = 'round 1'") == [(12,)]
    broken = "select distinct target_url, verdict from broken_links where source_url like '%.pdf'"
    assert query(census, broken) == [(f"{MAIN}/dead-from-pdf/", "dead")]


def test_a_field_that_was_written_after_the_crawl_is_found_on_its_ten_pages(estate):
    owners = query(
        estate / "census", "select url, value from page_fields_by_period where period = 'round 1' and is_counted"
    )
    assert len(owners) == 10
    assert all(url == f"{MAIN}/{value.removesuffix('@uni.example')}/" for url, value in owners)
    shares = "select site, count, denominator from fields_by_period where period = 'round 1' and count > 0"
    assert query(estate / "census", shares) == [("Main site", 10, 12)]


def test_only_the_sites_that_scripts_draw_are_rendered_and_the_dead_route_is_found(estate):
    census = estate / "census"
    rendered = "select site, count(*) filter (is_counted) from pages where is_rendered group by site"
    assert dict(query(census, rendered)) == RENDERED
    rounds = "select distinct site, pages from sites_by_period where list_contains(?, site)"
    assert sorted(query(census, rounds, list(RENDERED))) == list(RENDERED.items())
    broken = "select distinct target_url, verdict from broken_links where target_url ~ '.*//(app|handbook).*'"
    assert query(census, broken) == [("https://app.uni.example/course/withdrawn", "dead")]


def test_the_calendar_is_a_recorded_trap(estate):
    assert query(estate / "census", "select site, pattern from traps") == [("Events", "events.uni.example/calendar/*/")]


def test_a_refresh_names_what_changed_and_nothing_else(estate):
    changes = "select url, change from revisits where change in ('new', 'gone') or is_content_changed"
    expected = {"/": "changed", "/fees/": "changed", "/sport/": "new", "/music/": "new", "/jobs/": "gone"}
    assert dict(query(estate / "census", changes)) == {MAIN + path: change for path, change in expected.items()}


def test_the_inventory_names_platforms_certificates_and_security_headers(estate):
    def hosts(value, condition):
        return dict(query(estate / "census", f"select host, {value} from hosts where {condition}"))

    known = {"news.uni.example": "WordPress", "wiki.uni.example": "MediaWiki", "www.uni.example": "Hugo"}
    assert hosts("platform", "platform != 'docsify'") == known
    assert hosts("certificate_fault", "certificate_expires_at < certificate_seen_at + interval 30 day") == {
        "oldlab.uni.example": "expired",
        "physics.uni.example": None,
    }
    assert hosts("has_hsts and has_csp and has_frame_protection", "has_hsts or has_csp") == {"www.uni.example": True}
    assert hosts("redirects_to_https", "pages > 0 and redirects_to_https is not true") == {"www.alumni.example": False}


def test_the_findings_are_the_planted_faults(estate):
    """In the second month, when two more links are dead. Two links leave the estate, and need `rot --links`."""
    found = defaultdict(set)
    for kind, url in query(estate / "census", "select kind, url from findings where site = 'Main site'"):
        found[kind].add(url.removeprefix(MAIN))
    soft = {"https://museum.example/old-exhibition", "https://app.uni.example/course/withdrawn"}
    gone = {"/jobs/", "/files/policy-2.pdf"}
    mixed = "http://cdn.example/missing.png"
    assert found == {
        "dead_link": {"/no-such-page/", "/loop", "/files/missing.pdf", "/dead-from-pdf/", *soft, *gone},
        "failing_link": {"/error", "https://oldlab.uni.example/"},
        "missing_anchor": {"/fees/#no-such-anchor"},
        "redirect_chain": {"/old-fees"},
        "broken_resource": {"/img/missing.png", "/img/missing-bg.png", "/css/missing.css", "/js/missing.js", mixed},
        "mixed_content": {mixed},
    }


def test_the_other_sites_have_their_findings_and_a_link_in_a_template_is_one(estate):
    kinds = "kind like '%certificate' or kind in ('trap', 'orphan_page', 'missing_anchor', 'untitled_page')"
    assert set(query(estate / "census", f"select site, kind, count(*) from findings where {kinds} group by all")) == {
        ("Old lab", "expired_certificate", 1),
        ("Physics", "expiring_certificate", 1),
        ("Events", "trap", 1),
        ("Events", "orphan_page", 5),
        ("Museum", "orphan_page", 20),
        ("Main site", "missing_anchor", 1),
    }
    assert query(estate / "census", "select pages from findings where url like '%Privacy_policy'") == [(16,)]


def test_the_five_broken_resources_are_found_and_one_is_mixed_content(estate):
    broken = "select distinct url, is_mixed_content from resources where site = 'Main site' and verdict = 'dead'"
    paths = ("/img/missing.png", "/img/missing-bg.png", "/css/missing.css", "/js/missing.js")
    expected = {MAIN + path: False for path in paths} | {"http://cdn.example/missing.png": True}
    assert dict(query(estate / "census", broken)) == expected


def test_the_home_page_has_both_third_parties_and_its_weight(estate):
    called = query(estate / "census", "select third_party from third_parties where site = 'Main site' order by 1")
    assert called == [("cdn.example",), ("tracker.example",)]
    [(weight,)] = query(estate / "census", "select bytes from page_weights where url = ?", f"{MAIN}/")
    assert weight == pytest.approx(3.3e6, rel=0.02)
