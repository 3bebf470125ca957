"""The line that stands for a page in a list of results, and the passage that shows why it matched."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from os.path import commonprefix
from typing import NamedTuple

from webcensus.search.queries import Phrase, Question
from webcensus.web.terms import ENGLISH, UNSPACED, composed, folded, offset_finder, term_of, words_of

_TITLE_LENGTH, _FIRST_WORDS_LENGTH = 200, 80
_LENGTH, _LEAD, _SCANT = 220, 50, 30
_TRIES_A_PHRASE = 40
_MOST_PHRASES = 32
_WORD = re.compile(rf" *([{UNSPACED}]|[^ {UNSPACED}]+)")
_SENTENCE_END = re.compile(r"\w[.!?](?: |$)|[。！？।]")
_IN_WORD = re.compile(rf"[^ {UNSPACED}]{{2}}")


class Piece(NamedTuple):
    text: str
    is_match: bool = False


class _Span(NamedTuple):
    start: int
    end: int
    sought: Phrase | str  # a phrase, or an identifier


def line_for(title: str | None, text: str, url: str) -> str:
    """The title; failing that, the first words; failing those, the URL."""
    return _shortened(title or "", _TITLE_LENGTH) or _shortened(text, _FIRST_WORDS_LENGTH) or url


def snippet_of(text: str, question: Question, language: str = ENGLISH, main_text: str | None = None) -> list[Piece]:
    """From the main text, unless that is next to nothing, or lacks a phrase or an identifier that the page has."""
    whole = text
    text = composed(main_text or whole).strip()
    spans = _spans_in(text, question, language)
    exact = {*question.required, *question.identifiers}
    if main_text and main_text != whole and exact.isdisjoint(span.sought for span in spans):
        is_scant = len(text) < _SCANT and not spans
        rest = _spans_in(whole := composed(whole).strip(), question, language) if exact or is_scant else []
        if is_scant or not exact.isdisjoint(span.sought for span in rest):
            text, spans = whole, rest
    if not spans:
        return [Piece(_shortened(text, _LENGTH))] if text else []
    return _passage(text, spans[_start_of_richest(text, spans) :])


def _passage(text: str, spans: list[_Span]) -> list[Piece]:
    first = spans[0].start
    start = 0 if first <= _LEAD else text.find(" ", first - _LEAD, first) + 1 or first - _LEAD
    end = _word_end(text, max(spans[0].end, start + _LENGTH // 2), start + _LENGTH)
    pieces, done = [Piece("… " * bool(start))], start
    for span in spans:
        left, right = max(span.start, done), min(span.end, end)
        if left >= end:
            break
        if left < right:
            joined = pieces.pop().text if left == done and pieces[-1].is_match else ""
            pieces += [Piece(text[done:left])] * (left > done) + [Piece(joined + text[left:right], True)]
            done = right
    return [piece for piece in (*pieces, Piece(text[done:end] + " …" * (end < len(text)))) if piece.text]


def _spans_in(text: str, question: Question, language: str) -> list[_Span]:
    """In order. Where the page has an identifier, its parts alone are no match."""
    spans = [
        _Span(*match.span(), name)
        for name in question.identifiers[:_MOST_PHRASES]
        for match in islice(_occurrences(name, text), _TRIES_A_PHRASE)
    ]
    parts = {word for span in spans for word in words_of(str(span.sought))}
    folding = folded(text)
    offset = offset_finder(text, folding)
    wanted = (*question.required, *question.optional_in(language), *question.compounds, *question.pairs)
    for phrase in wanted[:_MOST_PHRASES]:
        if not parts.issuperset(phrase):
            spans += (_Span(offset(start), offset(end), phrase) for start, end in _found(folding, phrase, language))
    return sorted(spans, key=lambda span: span[:2])


def _occurrences(identifier: str, text: str) -> Iterator[re.Match[str]]:
    # With the look behind last, the search can skip ahead to each first letter.
    return re.finditer(rf"{identifier}(?!\w)(?<!\w.{{{len(identifier)}}})", text, re.I | re.A)


def _found(folding: str, phrase: Phrase, language: str) -> Iterator[tuple[int, int]]:
    terms = [term_of(word, language) for word in phrase]
    # Stemming every word of a page is slow. A word starts as its stem does, but for the stem's last letter.
    stem = commonprefix([phrase[0], terms[0]]) or phrase[0][0]  # noqa: RUF071
    opening = stem[:-1] if len(stem) > 3 else stem.removesuffix("i") or stem
    start, tries = -1, 0
    for _ in range(50 * _TRIES_A_PHRASE):
        if tries == _TRIES_A_PHRASE or (start := folding.find(opening, start + 1)) < 0:
            return
        if not (start and _IN_WORD.match(folding, start - 1)) and (end := _end_of(terms, folding, start, language)):
            tries += 1
            yield start, end


def _end_of(terms: list[str], folding: str, position: int, language: str) -> int | None:
    for term in terms:
        word = _WORD.match(folding, position)
        if not word or term_of(word[1][:200], language) != term:
            return None
        position = word.end()
    return position


def _start_of_richest(text: str, spans: list[_Span]) -> int:
    """The first span of the earliest passage that holds most of what is sought, and is in sentences if it can be."""
    held: Counter[Phrase | str] = Counter()
    first, best, most = 0, 0, (False, 0, False)
    for last, span in enumerate(spans):
        held[span.sought] += 1
        while first < last and span.end - spans[first].start > _LENGTH - _LEAD:
            leaving, first = spans[first].sought, first + 1
            held[leaving] -= 1
            if not held[leaving]:
                del held[leaving]
        is_prose = bool(_SENTENCE_END.search(text, span.end, span.end + _LENGTH // 2))
        worth = any(isinstance(each, str) for each in held), len(held), is_prose
        if worth > most:
            best, most = first, worth
    return best


def _word_end(text: str, least: int, most: int) -> int:
    if len(text) <= most:
        return len(text)
    space = text.rfind(" ", least, most + 1)
    return space if space > 0 else most


def _shortened(text: str, length: int) -> str:
    end = _word_end(text, length // 2, length)
    return " ".join(text[:end].split()) + " …" * (end < len(text))
