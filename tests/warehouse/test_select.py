"""`build --select`, on a published warehouse."""

import shutil

import pytest

from tests.support.commands import ROOT, webcensus

MANUAL = (ROOT / "docs/tables.md").read_text().split("## Your own models")[1]
MODELS = {
    "long_pages.sql": MANUAL.split("```sql\n")[1].split("```")[0],
    "titles.sql": "select title, site from {{ ref('pages') }} where host = 'hostile.example'",
    "on_mine.sql": "select title, pages from {{ ref('titles') }} join {{ ref('my_pages') }} using (site)",
    "by_label.sql": "select owner from {{ ref('sites') }}",
    "on_work.sql": "select count(*) > 0 as has_rounds from {{ ref('stg_raw__runs') }}",
}


@pytest.fixture
def census(cases_census, tmp_path):
    copy = shutil.copytree(cases_census, tmp_path / "it's [a] copy", ignore=shutil.ignore_patterns("report", "search"))
    for name, sql in MODELS.items():
        (copy / "models" / name).write_text(sql)
    before = {name: (copy / name).read_bytes() for name in ("census.duckdb", "census.json")}
    yield copy
    assert {name: (copy / name).read_bytes() for name in before} == before


def select(census, *arguments, status=0):
    return webcensus("build", "--census", census, "--select", *arguments, status=status)


def test_the_manuals_model_shows_its_first_rows_whatever_the_other_models_are(census):
    (census / "models/broken.sql").write_text("{{ ref('nothing') }} {{")
    done = select(census, "models/long_pages.sql")
    assert done.stdout.split("\n")[0].split() == ["site", "pages", "long_pages"]
    assert "Nothing was published" in done.stderr


def test_it_reads_the_users_other_models_and_text_stays_text(census):
    shown = select(census, "on_mine").stdout
    assert (r"\x1b[31mred" in shown, "\x1b" in shown, "NULL" in shown) == (True, False, True)


def test_a_model_that_reads_what_is_not_published_is_built_with_it(census):
    done = select(census, "on_work")
    assert (done.stdout.split(), "stg_raw__runs" in done.stderr) == (["has_rounds", "true"], True)


def test_a_fault_is_shown_as_a_build_would_meet_it(census):
    assert '"owner" not found' in select(census, "by_label", status=1).stderr
    assert "It has by_label, long_pages" in select(census, "pages", status=2).stderr
    assert "--site-rule" in select(census, "titles", "--site-rule", "host", status=2).stderr
