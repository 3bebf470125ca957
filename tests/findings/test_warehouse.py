"""`tests/support/mending_web.py` has the planted faults, and the model web knows its own."""

from collections import defaultdict
from dataclasses import replace

from tests.support.commands import query
from tests.support.mending_web import MEND
from webcensus.demo import faults
from webcensus.demo.survey import survey
from webcensus.demo.world import World
from webcensus.findings.kinds import KINDS

ROUND = "if(first_found_at < (select started_at from periods where period = 'round 2'), 1, 2)"


def test_each_fault_is_one_finding_with_its_page_and_the_round_that_first_found_it(cases_census):
    rows = query(cases_census, f"select kind, url, found_on, pages, {ROUND} from findings where site = 'mend.example'")
    assert {(kind, url.removeprefix(MEND), on.removeprefix(MEND), *rest) for kind, url, on, *rest in rows} == {
        ("dead_link", "/footer", "/", 4, 1),
        ("dead_link", "/lost", "/", 2, 1),
        ("missing_anchor", "/guide#never", "/", 1, 1),
        ("missing_anchor", "/guide#dropped", "/", 1, 2),
        ("missing_anchor", "/#nowhere-here", "/", 1, 1),
        ("redirect_chain", "/first", "/", 1, 1),
        ("untitled_page", "/news", "/news", 1, 2),
        ("orphan_page", "/alone", "/map.xml", 1, 1),
        ("dead_sitemap_entry", "/stale", "/map.xml", 1, 1),
    }


def test_a_new_link_to_a_page_that_was_dead_already_dates_from_the_link(cases_census):
    rows = query(cases_census, f"select found_on, {ROUND} from finding_pages where url = '{MEND}/lost'")
    assert dict(rows) == {f"{MEND}/": 1, f"{MEND}/news": 2}


def test_the_model_webs_faults_are_found_on_their_pages(model_census):
    world, found = World(has_habits=True), defaultdict(set)
    rows = "select site, kind, url, found_on from finding_pages where found_on in (select url from pages)"
    for site, kind, url, page in query(model_census, rows):
        if kind in faults.KINDS:
            found[site, kind, url].add(page)
    assert found == faults.faults(survey(replace(world, age=1), survey(world)))


def test_every_finding_has_words_and_a_date(model_census, cases_census):
    for census in (model_census, cases_census):
        assert {kind for (kind,) in query(census, "select kind from findings")} <= set(KINDS)
        assert query(census, "from findings where detail is null or first_found_at is null or site is null") == []
