import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from webcensus.store.sql import connect, define_judgements
from webcensus.web.languages import detected_language, language_code
from webcensus.web.page import read_page

ENGLISH = "We publish articles every week, and you can write to us if one of them seems wrong to you. "
FRENCH = "Nous publions des articles chaque semaine, et vous pouvez nous écrire si une page vous semble fausse. "


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (FRENCH, "fr"),
        (ENGLISH * 30 + FRENCH * 300 + ENGLISH * 30, "fr"),
        ("\0\x1b\x85\uffff\U0001fffe" + ENGLISH, "en"),
        ("אנחנו מפרסמים מאמרים בכל שבוע, ואפשר לכתוב לנו אם משהו נראה לא נכון.", "he"),
        ("我們每週都會發表讀者寫的文章，如果您覺得有錯誤，請寫信告訴我們。", "zh"),
        ("Home News", None),
        ("12 345 6,789 " * 30, None),
        (None, None),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_text_has_the_language_of_most_of_it_or_none(text, language):
    assert detected_language(text) == language


@given(st.text(st.characters()))
@example("".join(map(chr, range(0xFDC0, 0xFE00))) + "\ud800\U0010ffff")
def test_no_text_is_refused(text):
    assert (detected_language(text) or "xyz").isalpha()


def test_a_tag_gives_its_first_part_by_todays_code():
    assert [language_code(tag) for tag in ("pt-BR", "EN_us", "iw", "", "?")] == ["pt", "en", "he", None, None]


def test_the_declared_language_does_not_sway_the_detected_one():
    page = read_page(f"<html lang=de><meta charset=utf-8><p>{FRENCH}".encode(), "text/html", "http://a.example/", {})
    assert (page.language, page.detected_language) == ("de", "fr")


def test_a_page_is_misdeclared_only_if_the_detector_could_have_agreed():
    cases = {
        ("en-GB", "en"): False,
        ("de, FR", "fr"): False,
        ("no", "nn"): False,
        ("ms", "id"): False,
        ("en", "de"): True,
        ("english", "en"): True,
        ("an", "gl"): None,
        (None, "en"): None,
        ("en", None): None,
    }
    with connect() as sql:
        define_judgements(sql)
        ask = "select is_misdeclared(?::varchar, ?::varchar)"
        assert {case: sql.execute(ask, case).fetchone()[0] for case in cases} == cases
