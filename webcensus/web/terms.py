"""From text to the terms of the search index. Pages, anchors and queries all come through here."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable
from functools import partial
from itertools import accumulate

from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

LONGEST_TERM = 130  # bytes; a SHA-512 digest fits
# Scripts without spaces between words (Thai, Lao, Burmese, Khmer, kana, Han), and Hangul, which glues its endings
# on. Each of their characters is a term, and a word is a phrase.
UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005-\u3007\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U0003ffff"
)
# Model-labelled. They are indexed, so that phrases find them; a query skips them if it has anything else.
STOP_WORDS = frozenset(
    """a about an and any are as at be been but by can could did do does for from had has have how i if in into is it
    its of on or s should so such than that the their them then there these they this those to was were what when
    where which who why will with would""".split()  # noqa: SIM905
)

ANALYZER = (
    TextAnalyzerBuilder(Tokenizer.whitespace())
    .filter(Filter.remove_long(LONGEST_TERM))
    .filter(Filter.stemmer("english"))
    .build()
)

_LATIN = TextAnalyzerBuilder(Tokenizer.raw()).filter(Filter.ascii_fold()).build()
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05c7\u0640\u064b-\u065f\u0670\ufe00-\ufe0f\u00ad\u200c\u200d\u2060]")
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f][^\x00-\x7f]*")
_IS_UNSPACED = re.compile(f"[{UNSPACED}]").fullmatch
_ASCII_FOLDING = bytes(
    byte if byte > 127 else ord(chr(byte).lower() if chr(byte).isalnum() else " ") for byte in range(256)
)


class _Folding(dict[int, str]):
    """A table for `str.translate`, filled as characters are met."""

    def __init__(self, gap: str) -> None:
        self._gap = gap

    def __missing__(self, code: int) -> str:
        self[code] = self._fold(chr(code))
        return self[code]

    def _fold(self, character: str) -> str:
        if unicodedata.category(character)[0] not in "LNM":
            return "" if unicodedata.category(character) == "Cf" and _ACCENTS.match(character) else " "
        if _IS_UNSPACED(character):
            return self._gap + character + self._gap
        bare = _ACCENTS.sub("", unicodedata.normalize("NFD", character.casefold()))
        return "".join(_LATIN.analyze(bare)).lower()


_FOLDING, _SPACING = _Folding(""), _Folding(" ")


def composed(text: str) -> str:
    """Without ligatures, full-width forms and their kin."""
    return text if text.isascii() else _BEYOND_ASCII.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text)


def folded(text: str) -> str:
    """In lower case and without accents, with a space for each character that is no part of a word."""
    return _translated(text, _FOLDING)


def indexable(text: str) -> str:
    """What `ANALYZER` is given."""
    return _translated(text, _SPACING)


def terms_of(text: str) -> list[str]:
    return ANALYZER.analyze(indexable(text))


def offset_finder(text: str, its_folding: str) -> Callable[[int], int]:
    """From an offset in the folding of a composed text, to the offset in that text."""
    if len(text) == len(its_folding):
        return int
    return partial(bisect_right, list(accumulate(map(len, map(_FOLDING.__getitem__, map(ord, text))))))


def _translated(text: str, table: _Folding) -> str:
    if not text.isascii():  # `translate` is slow, and most of most pages is ASCII
        text = _BEYOND_ASCII.sub(lambda run: unicodedata.normalize("NFKC", run[0]).translate(table), text)
    return text.encode().translate(_ASCII_FOLDING).decode()
