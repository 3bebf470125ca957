import pytest

from tests.support.censuses import HOSTILE_SITE
from tests.support.commands import ROOT, query
from tests.support.vision import pairs_as_seen
from webcensus.templating import page_templates


def test_the_report_answers_brays_six_questions_from_the_warehouse(page, model_census):
    page.goto((model_census / "report/index.html").as_uri())
    assert [heading[:12] for heading in page.locator("h2").all_inner_texts()][:7] == [
        "How big is i", "What is the ", "How richly c", "What are the", "What data fo", "What does it", "What changed",
    ]  # fmt: skip
    [(pages,)] = query(model_census, "select count(*) from pages where is_counted")
    assert page.inner_text("#size .answer").startswith(f"At least {pages:,} pages")  # one site needs scripts
    assert "just over 50%" in page.inner_text("#page")
    assert "obeyed robots.txt" in page.inner_text("#methods")
    assert page.locator(".warning b").all_inner_texts() == ["Incomplete."]


def test_tables_sort_by_number_and_by_name(page, model_census):
    page.goto((model_census / "report/index.html").as_uri())
    table = page.locator("figure", has_text="Sites in scope").locator("table")
    for heading, order in (
        ("Links in", "in_links desc, pages desc nulls last, site"),
        ("Sector", "sector, in_links desc, pages desc nulls last, site"),
    ):
        table.get_by_role("button", name=heading, exact=True).click()
        [(first,)] = query(model_census, f"select site from sites where is_in_scope order by {order} limit 1")
        assert table.locator("td").first.inner_text() == first


@pytest.mark.parametrize("census", ["model_census", "cases_census"])
def test_the_report_fits_a_phone(page, census, request):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto((request.getfixturevalue(census) / "report/index.html").as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize("census", ["model_census", "cases_census"])
def test_the_report_fits_a4_paper_and_prints_what_is_folded_away(page, census, request):
    page.set_viewport_size({"width": round(190 / 25.4 * 96), "height": 700})  # with margins of 10 mm
    page.emulate_media(media="print")
    page.goto((request.getfixturevalue(census) / "report/index.html").as_uri())
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.evaluate("document.body.insertAdjacentHTML('beforeend', '<details><p id=folded>Models</p></details>')")
    assert page.evaluate("folded.checkVisibility()")


def test_the_plain_parts_of_a_rot_chart_differ_in_grey(page):
    style = page_templates().from_string("{% include 'report.css' %}{% include 'rot.css' %}").render()
    parts = "".join(f"<p class='swatch {name}'>&nbsp;</p>" for name in ("ok", "moved", "missing", "gone", "not_asked"))
    page.set_content(f"<style>{style}</style>{parts}")
    assert min(abs(one[0] - other[0]) for one, other in pairs_as_seen(page, ".swatch", "achromatopsia")) > 10


def test_text_from_the_web_stays_text_and_an_incomplete_crawl_says_so(page, cases_census):
    page.goto((cases_census / "report/index.html").as_uri())
    assert "http://[<script>alert(1)</script>" in page.inner_text("#links")
    assert HOSTILE_SITE in page.text_content("#sites")
    assert (page.locator("script").count(), page.locator("img").count()) == (1, 0)
    assert "Incomplete" in page.inner_text("header")
    assert "endless.example" in page.inner_text("#unread")


def test_every_model_link_opens_in_the_dbt_docs_which_name_no_local_path(page, model_census):
    page.goto((model_census / "report/index.html").as_uri())
    models = set(page.locator("figcaption a").all_inner_texts())
    assert models <= {table for (table,) in query(model_census, "show tables")}
    assert all(
        f"ref('{model}')" in (ROOT / "warehouse/models/exposures.yml").read_text() for model in models - {"fetches"}
    )
    page.locator("figcaption a", has_text="page_sizes").click()
    page.get_by_text("How large are pages?").first.wait_for()
    docs = (model_census / "report/dbt/index.html").read_text()
    assert str(model_census.parent) not in docs
    assert str(ROOT) not in docs
