"""From text to the terms of the search index. Pages, anchors and queries all come through here."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable
from functools import cache, lru_cache, partial
from itertools import accumulate

from tantivy import Filter, TextAnalyzer, TextAnalyzerBuilder, Tokenizer

from webcensus.web.languages import language_code

LONGEST_WORD = 129  # bytes; a SHA-512 digest fits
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

ENGLISH = "en"
_SNOWBALL = {
    "ar": "arabic", "da": "danish", "de": "german", "el": "greek", "en": "english", "es": "spanish", "fi": "finnish",
    "fr": "french", "hu": "hungarian", "it": "italian", "nb": "norwegian", "nl": "dutch", "nn": "norwegian",
    "pt": "portuguese", "ro": "romanian", "ru": "russian", "sv": "swedish", "ta": "tamil", "tr": "turkish",
}  # fmt: skip
_WITHOUT_STOP_WORDS = ("ar", "el", "en", "ro", "ta", "tr")  # tantivy has no list for these, or we have our own
# Accents go before stemming, so that a query may leave them out. Without them, these common endings would be missed.
_ENDINGS = {
    "es": (("cion ", "ción "),),
    "fr": (("ee ", "e "), ("ees ", "es ")),
    "pt": (("cao ", "ção "), ("coes ", "ções ")),
}


def _analyzer(*filters: Filter) -> TextAnalyzer:
    builder = TextAnalyzerBuilder(Tokenizer.whitespace())
    for each in filters:
        builder = builder.filter(each)
    return builder.build()


# The index's own. It stems English, and leaves alone the stems of other languages, which end in a mark: `haus(de)`.
ANALYZER = _analyzer(Filter.remove_long(LONGEST_WORD + len("(de)") + 1), Filter.stemmer("english"))

_SHORT_RUN, _RUNS_KEPT = 12, 100_000
_LATIN = TextAnalyzerBuilder(Tokenizer.raw()).filter(Filter.ascii_fold()).build()
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05c7\u0640\u064b-\u065f\u0670\ufe00-\ufe0f\u00ad\u200c\u200d\u2060]")
_BEYOND_ASCII = re.compile(r"([^\x00-\x7f][^\x00-\x7f]*)")
_IS_UNSPACED = re.compile(f"[{UNSPACED}]").fullmatch
_ASCII_FOLDING = bytes(
    byte if byte > 127 else ord(chr(byte).lower() if chr(byte).isalnum() else " ") for byte in range(256)
)
_PLAIN_WORDS = re.compile(rb" [^_]* ")
_IDENTIFIER_FOLDING = bytes(byte if byte == ord("_") else _ASCII_FOLDING[byte] for byte in range(128)) + b" " * 128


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
        if character in "йЙ":  # a letter of its own, on which Russian endings turn
            return "й"
        bare = _ACCENTS.sub("", unicodedata.normalize("NFD", character.casefold()))
        return "".join(_LATIN.analyze(bare)).lower()


class _Runs(dict[str, str]):
    """The foldings of runs of characters beyond ASCII. Short ones come again and again, and are kept."""

    def __init__(self, table: _Folding) -> None:
        self._table = table

    def __missing__(self, run: str) -> str:
        folding = unicodedata.normalize("NFKC", run).translate(self._table)
        if len(run) <= _SHORT_RUN and len(self) < _RUNS_KEPT:
            self[run] = folding
        return folding


_FOLDING = _Folding("")
_CLOSE_RUNS, _SPACED_RUNS = _Runs(_FOLDING), _Runs(_Folding(" "))


def composed(text: str) -> str:
    """Without ligatures, full-width forms and their kin."""
    return text if text.isascii() else _BEYOND_ASCII.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text)


def folded(text: str) -> str:
    """In lower case and without accents, with a space for each character that is no part of a word."""
    return _translated(text, _CLOSE_RUNS)


def words_of(text: str) -> list[str]:
    """Folded, but not stemmed."""
    return [word for word in _translated(text, _SPACED_RUNS).split() if len(word.encode()) <= LONGEST_WORD]


def identifiers_in(text: str) -> list[str]:
    """Names with underscores, such as `get_or_create`, in lower case."""
    spaced = f" {text} ".encode().translate(_IDENTIFIER_FOLDING)
    return [name for name in _PLAIN_WORDS.sub(b" ", spaced).decode().split() if len(name) <= LONGEST_WORD]


def stemming_language(detected: str | None, declared: str | None) -> str:
    """English stands in for a language that has no stemmer, whose pages often hold some."""
    language = detected or language_code(declared)
    return language if language in _SNOWBALL else ENGLISH


def indexable(text: str, language: str) -> str:
    """What `ANALYZER` is given. The mark keeps the French stem of `news` from finding the English `new`."""
    spaced = _translated(text, _SPACED_RUNS)
    if language == ENGLISH:
        return spaced
    spaced += " "
    for bare, accented in _ENDINGS.get(language, ()):
        spaced = spaced.replace(bare, accented)
    return f"({language}) ".join([*_stemmer(language).analyze(spaced), ""])


def terms_of(text: str, language: str = ENGLISH) -> list[str]:
    return ANALYZER.analyze(indexable(text, language))


@lru_cache(maxsize=50_000)
def term_of(word: str, language: str) -> str:
    return "".join(terms_of(word, language))


def is_stop_word(word: str, language: str) -> bool:
    return word in STOP_WORDS or (language not in _WITHOUT_STOP_WORDS and not _stopper(language).analyze(word))


@cache
def _stemmer(language: str) -> TextAnalyzer:
    return _analyzer(Filter.remove_long(LONGEST_WORD + 1), Filter.stemmer(_SNOWBALL[language]))


@cache
def _stopper(language: str) -> TextAnalyzer:
    return _analyzer(Filter.stopword(_SNOWBALL[language]))


def offset_finder(text: str, its_folding: str) -> Callable[[int], int]:
    """From an offset in the folding of a composed text, to the offset in that text."""
    if len(text) == len(its_folding):
        return int
    return partial(bisect_right, list(accumulate(map(len, map(_FOLDING.__getitem__, map(ord, text))))))


def _translated(text: str, runs: _Runs) -> str:
    if not text.isascii():  # `translate` is slow, and most of most pages is ASCII
        pieces = _BEYOND_ASCII.split(text)
        pieces[1::2] = map(runs.__getitem__, pieces[1::2])
        text = "".join(pieces)
    return text.encode().translate(_ASCII_FOLDING).decode()
