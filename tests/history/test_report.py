"""A report that is fit for an archive."""

import re

from lxml import html

from tests.support.decades import MONTHS, TITLE


def page_of(census, name):
    return html.fromstring((census / f"report/{name}.html").read_text())


def rows_of(page, section):
    table = page.xpath(f"//section[@id='{section}']//table[@class='sortable']")[0]
    names = [cell.text_content() for cell in table.iter("th")]
    rows = (dict(zip(names, (cell.text_content() for cell in row), strict=True)) for row in table.find("tbody"))
    return {row["Period"]: row for row in rows}


def test_captures_bytes_and_averages_are_given_for_each_period(decades):
    history = page_of(decades, "history")
    held, averages = rows_of(history, "holdings"), rows_of(history, "averages")
    assert list(held) == [*MONTHS, "2019-01"]
    diary = f"{len('<title>Diary of 1997</title>')} bytes"
    assert (held["1997-01"]["Captures"], held["1997-01"]["Size"], averages["1997-01"]["Mean page"]) == (
        "1",
        diary,
        diary,
    )
    assert (held["2019-01"]["Without content"], held["2019-01"]["Size"]) == ("1", "–")
    assert "image/gif" in history.get_element_by_id("formats").text_content()  # which no header said


def test_no_average_is_pooled_over_the_years(decades):
    assert "depends on the period" in page_of(decades, "studies").get_element_by_id("page").text_content()
    assert "Standard deviation" not in page_of(decades, "studies").text_content()
    assert "The mean page weighs" not in page_of(decades, "technology").text_content()
    printed = (decades.parent / "decades.txt").read_text()
    assert re.search(r"2016-12 +1 +1 +28 bytes", printed)
    assert not re.search(r"^Mean page", printed, re.M)


def test_it_has_its_title_and_says_how_to_cite_it(decades):
    assert page_of(decades, "index").findtext(".//h1/bdi") == TITLE
    citation = page_of(decades, "methods").get_element_by_id("cite").text_content()
    assert citation.startswith(f"Cite it as: {TITLE}. A web census of captures from 1997-01-15 to 2019-01-01, made")


def test_a_crawl_has_no_page_of_history(cases_census):
    assert not (cases_census / "report/history.html").exists()
