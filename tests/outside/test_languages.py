"""Languages and words, against the labels of lingua-py's sentences and the word breaker in Chromium."""

import gzip
from collections import Counter, defaultdict
from html import escape

import pytest

from webcensus.web.page import read_page
from webcensus.web.words import words_in

COUNT_WORDS = """([language, text]) =>
    [...new Intl.Segmenter(language, {granularity: "word"}).segment(text)].filter(each => each.isWordLike).length
"""


@pytest.fixture(scope="module")
def sentences(shared):
    by_language = defaultdict(list)
    for line in gzip.decompress((shared / "data/languages/sentences.tsv.gz").read_bytes()).decode().split("\n")[:-1]:
        language, sentence = line.split("\t", 1)
        by_language[language].append(sentence)
    return by_language


def test_pages_of_five_sentences_get_their_language(sentences):
    verdicts = Counter()
    for language, lines in sentences.items():
        for first in range(0, len(lines), 5):
            html = "<meta charset=utf-8>" + "".join(f"<p>{escape(line)}" for line in lines[first : first + 5])
            found = read_page(html.encode(), "text/html", "http://a.example/", {}).detected_language
            verdicts["right" if found == language else "wrong" if found else "unsure"] += 1
    print(verdicts)
    assert verdicts.total() == 1500
    assert verdicts["right"] >= 0.95 * verdicts.total()


def test_words_without_spaces_are_about_as_many_as_icu_finds(sentences, browser):
    page = browser.new_page(offline=True)
    for language in ("zh", "ja", "th"):
        text = " ".join(sentences[language])
        assert words_in(text) == pytest.approx(page.evaluate(COUNT_WORDS, [language, text]), rel=0.05)
