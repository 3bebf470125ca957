"""Languages, descriptions and dates, as the warehouse publishes them."""

import re

from tests.support.commands import query
from webcensus.demo.translations import TRANSLATIONS


def test_the_translations_have_their_languages_descriptions_and_dates(model_census):
    found = query(
        model_census,
        "select description, detected_language, is_language_misdeclared, modified_at::date::varchar from pages "
        "where description is not null or modified_at is not null",
    )
    true = {
        (page.description, page.written_in, page.is_misdeclared, page.modified_on) for page in TRANSLATIONS.values()
    }
    assert set(found) == true
    assert query(
        model_census, "select declared_alike, declared_otherwise from detected_languages where language = 'ru'"
    ) == [(1, 0)]


def test_the_demo_finds_nearly_all_languages_and_those_that_are_misdeclared(model_census):
    printed = (model_census.parent / "demo.txt").read_text()
    line = re.search(
        r"Languages of the (\d+) pages: (\d+) right.* Found (\d+) of the (\d+) that", printed.replace(",", "")
    )
    pages, right, found, misdeclared = map(int, line.groups())
    assert right >= 0.95 * pages
    assert found >= 0.95 * misdeclared > 0


def test_a_date_comes_from_the_markup_or_else_the_header_and_never_from_the_future(cases_census):
    assert dict(query(cases_census, "select title, modified_at::varchar from pages where modified_at is not null")) == {
        "Only with www": "2005-06-07 00:00:00",
        "Orphan": "1994-11-06 08:49:37",
    }
