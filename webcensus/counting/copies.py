"""Whether two pages whose texts differ are one page all the same."""

import re
from collections import Counter
from typing import NamedTuple
from urllib.parse import unquote_plus

from webcensus.web.soft_errors import CHARACTERS_READ, WORD, is_home_page, picks_a_page
from webcensus.web.urls import path_of

_ROTATING_SHARE = 0.2
_FEW_WORDS = 3
_DIGIT = re.compile(r"\d")
# Clocks, dates, timings and tokens, which differ from one answer to the next.
VOLATILE = re.compile(
    r"\b(?:\d{1,4}[-/.]\d\d?[-/.]\d{1,4}t?|\d+\.\d+ ?(?:m?s|sec\w*)\b|(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{8,}\b)"
    r"|(?<!\d)\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m\b)?"
)


class Page(NamedTuple):
    url: str
    title: str | None
    text: str


def is_respelling(page: Page, other: Page) -> bool:
    """For two spellings of one URL. They may differ in any number, and in a teaser that rotates."""
    if _without_numbers(_words(page.title)) != _without_numbers(_words(other.title)):
        return False
    ours, theirs = (_without_numbers(_words(each.title, each.text)) for each in (page, other))
    return all((a - b).total() <= _ROTATING_SHARE * a.total() for a, b in ((ours, theirs), (theirs, ours)))


def adds_nothing(page: Page, canonical: Page) -> bool:
    """For a page and the one that it declares canonical. Sites often declare wrongly, so a word of its own saves it."""
    ours, theirs = _words(page.title, page.text), _words(canonical.title, canonical.text)
    own, lacking = ours - theirs, theirs - ours
    in_url = _words(unquote_plus(path_of(page.url))) - _words(unquote_plus(path_of(canonical.url)))
    # Where a number picks the page, as in ?id=7 or ?page=2, numbers may be all that it has of its own.
    if not any(map(str.isdigit, in_url)):
        if (own - _without_numbers(own)).total() <= _FEW_WORDS and page.title == canonical.title:
            own = _without_numbers(own)
        if _is_view(page.url, canonical.url):
            return own.keys() <= in_url.keys()
    return not own and lacking.total() <= min(_FEW_WORDS, ours.total() // 2) and page.title == canonical.title


def _is_view(url: str, whole_url: str) -> bool:
    """As a filter or a version for print is, which shows a part of the whole and may say which part."""
    (path, _, query), whole_path = path_of(url).partition("?"), path_of(whole_url).partition("?")[0]
    if path == whole_path:
        return not any(map(picks_a_page, set(query.split("&")) - set(whole_url.partition("?")[2].split("&"))))
    return path.startswith(whole_path) and not is_home_page(whole_url)


def _words(*texts: str | None) -> Counter[str]:
    text = " ".join(filter(None, texts))[:CHARACTERS_READ].lower()
    return Counter(WORD.findall(VOLATILE.sub(" ", text)))


def _without_numbers(words: Counter[str]) -> Counter[str]:
    return Counter({word: count for word, count in words.items() if not _DIGIT.search(word)})
