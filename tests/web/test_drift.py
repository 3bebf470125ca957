import random

import pytest

from webcensus.web.drift import drift

HAN = [chr(code) for code in range(0x4E00, 0x5200)]
THAI = [chr(code) for code in range(0x0E01, 0x0E2F)]
WORDS = [f"word{number} " for number in range(2000)]


def article(seed, length=400, vocabulary=WORDS):
    """Zipf's law makes unrelated articles share their common words, as real ones do."""
    return random.Random(seed).choices(vocabulary, [1 / rank for rank in range(1, len(vocabulary) + 1)], k=length)


def judged(old, new):
    return drift("".join(old), "".join(new)).value


@pytest.mark.parametrize(
    ("old", "new", "value"),
    [
        ("It’s  OPEN—today.", "it's open, today", "identical"),
        ("ПОРТ открыт", "порт открыт", "identical"),
        ("Closed", "Open", "unrecognisable"),
        ("form", "from", "unrecognisable"),
        ("dog bites man", "man bites dog", "similar"),
        ("Open Monday to Friday from 9 to 5", "Open Monday to Saturday from 9 to 5", "similar"),
        ("Welcome to the home of the rowing club", "This is the page of a domain for sale", "unrecognisable"),
        ("", "Now with words", "unrecognisable"),
        ("Once with words", "", "unrecognisable"),
        ("a \ud800 b 🙂", "a b", "identical"),
    ],
)
def test_short_pages(old, new, value):
    assert drift(old, new).value == value


def test_two_pages_without_words_have_no_likeness():
    assert drift("", "* * *") == ("identical", None)


def test_likeness_is_the_share_of_three_word_runs_kept():
    assert drift("".join(WORDS[:102]), "".join(WORDS[:52] + WORDS[200:250])) == ("similar", 0.5)


@pytest.mark.parametrize("vocabulary", [WORDS, HAN, THAI], ids=["spaced", "han", "thai"])
def test_an_article_is_known_through_edits_and_growth(vocabulary):
    old, other = article(1, 1000, vocabulary), article(2, 4000, vocabulary)
    edited = [word + other[place] if place % 50 == 0 else word for place, word in enumerate(old)]
    assert judged(old, edited) == judged(old, other + old) == judged(old, old[:300]) == "similar"
    assert judged(old, other[:1000]) == judged(old, other) == "unrecognisable"


def test_one_word_in_ten_may_change():
    assert judged(article(1), ["new " if n % 10 == 0 else word for n, word in enumerate(article(1))]) == "similar"


def test_a_headline_is_not_its_article():
    assert judged(article(1), article(1)[:12]) == judged(article(1)[:12], article(1)) == "unrecognisable"
