import re
from urllib.parse import urlencode

import pytest

from tests.support.censuses import HOSTILE_SITE
from tests.support.commands import ROOT, query
from tests.support.vision import pairs_as_seen
from webcensus.templating import page_templates


def pages_of(census):
    """All of the report's own, with the page of its largest site."""
    [(site,)] = query(census, "select site from sites order by pages desc nulls last, site limit 1")
    files = sorted(set(census.glob("report/*.html")) - {census / "report/atlas.html"})
    return [file.as_uri() + f"?{urlencode({'name': site})}" * (file.stem == "site") for file in files]


def test_the_studies_answer_brays_six_questions_from_the_warehouse(page, model_census):
    page.goto((model_census / "report/index.html").as_uri())
    assert "1995" not in page.inner_text("main")
    page.get_by_role("navigation").get_by_text("Studies").click()
    page.wait_for_url("**/studies.html")
    assert [heading[:12] for heading in page.locator("h2").all_inner_texts()] == [
        "How big is i", "What is the ", "How richly c", "What are the", "What data fo", "What does it",
    ]  # fmt: skip
    [(pages,)] = query(model_census, "select count(*) from pages where is_counted")
    assert page.inner_text("#size .answer").startswith(f"At least {pages:,} pages")  # one site needs scripts
    assert "just over 50%" in page.inner_text("#page")
    page.goto((model_census / "report/methods.html").as_uri())
    assert "obeyed robots.txt" in page.inner_text("#methods")


def test_tables_sort_by_number_and_by_name(page, model_census):
    page.goto((model_census / "report/index.html").as_uri())
    table = page.locator("#sites table")
    for heading, name, pick in (("Site", "site", min), ("Sites linking in", "in_sites", max)):
        table.get_by_role("button", name=heading, exact=True).click()
        values = dict(query(model_census, f"select site, {name} from sites where is_in_scope"))
        shown = [values[site] for site in table.locator("td.site").all_inner_texts()]
        assert shown[0] == pick(shown) != shown[-1]


@pytest.mark.parametrize("census", ["model_census", "cases_census"])
def test_every_page_fits_a_phone_and_a4_paper_and_keeps_text_as_text(page, census, request):
    for url in pages_of(request.getfixturevalue(census)):
        page.goto(url)
        for media, width in (("screen", 360), ("print", round(190 / 25.4 * 96))):  # with margins of 10 mm
            page.emulate_media(media=media)
            page.set_viewport_size({"width": width, "height": 700})
            assert page.evaluate("document.documentElement.scrollWidth") <= width, url
        assert page.locator("img, td script").count() == 0
    page.evaluate("document.body.insertAdjacentHTML('beforeend', '<details><p id=folded>Models</p></details>')")
    assert page.evaluate("folded.checkVisibility()")


def test_the_plain_parts_of_a_rot_chart_differ_in_grey(page):
    style = page_templates().from_string("{% include 'report.css' %}{% include 'rot.css' %}").render()
    parts = "".join(f"<p class='swatch {name}'>&nbsp;</p>" for name in ("ok", "moved", "missing", "gone", "not_asked"))
    page.set_content(f"<style>{style}</style>{parts}")
    assert min(abs(one[0] - other[0]) for one, other in pairs_as_seen(page, ".swatch", "achromatopsia")) > 10


def test_hostile_names_stay_text_and_an_incomplete_crawl_says_so(page, cases_census):
    page.goto((cases_census / "report/index.html").as_uri())
    assert HOSTILE_SITE in page.text_content("#sites")
    assert "Incomplete" in page.inner_text("#distrust")
    page.goto((cases_census / "report/coverage.html").as_uri())
    assert "endless.example" in page.inner_text("#unread")


def test_every_model_link_opens_in_the_dbt_docs_which_name_no_local_path(page, model_census):
    pages = "".join(file.read_text() for file in model_census.glob("report/*.html"))
    models = set(re.findall(r"model\.webcensus\.(\w+)", pages))
    assert models <= {table for (table,) in query(model_census, "show tables")}
    assert models - {"fetches"} <= set(
        re.findall(r"ref\('(\w+)", (ROOT / "warehouse/models/exposures.yml").read_text())
    )
    page.goto((model_census / "report/studies.html").as_uri())
    page.locator("figcaption a", has_text="page_sizes").click()
    page.get_by_text("How large are pages?").first.wait_for()
    docs = (model_census / "report/dbt/index.html").read_text()
    assert str(model_census.parent) not in docs
    assert str(ROOT) not in docs
