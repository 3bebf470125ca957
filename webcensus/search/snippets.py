"""The line that stands for a page in a list of results, and the passage that shows why it matched."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from webcensus.search.queries import Phrase, Question
from webcensus.web.terms import ANALYZER, UNSPACED, composed, folded, offset_finder

_TITLE_LENGTH, _FIRST_WORDS_LENGTH = 200, 80
_LENGTH, _LEAD = 220, 50
_TRIES_A_PHRASE = 40
_MOST_PHRASES = 32
_WORD = re.compile(rf" *([{UNSPACED}]|[^ {UNSPACED}]+)")
_IN_WORD = re.compile(rf"[^ {UNSPACED}]{{2}}")


class Piece(NamedTuple):
    text: str
    is_match: bool = False


class _Span(NamedTuple):
    start: int
    end: int
    phrase: Phrase


def line_for(title: str | None, text: str, url: str) -> str:
    """The title; failing that, the first words; failing those, the URL."""
    return _shortened(title or "", _TITLE_LENGTH) or _shortened(text, _FIRST_WORDS_LENGTH) or url


def snippet_of(text: str, question: Question) -> list[Piece]:
    text = composed(text).strip()
    folding = folded(text)
    spans = sorted(span for phrase in question.phrases[:_MOST_PHRASES] for span in _spans(folding, phrase))
    if not spans:
        return [Piece(_shortened(text, _LENGTH))] if text else []
    spans = spans[_start_of_richest(spans) :]
    offset = offset_finder(text, folding)
    first = offset(spans[0].start)
    start = 0 if first <= _LEAD else text.find(" ", first - _LEAD, first) + 1 or first - _LEAD
    end = _word_end(text, max(offset(spans[0].end), start + _LENGTH // 2), start + _LENGTH)
    pieces, done = [Piece("… " * bool(start))], start
    for span in spans:
        left, right = max(offset(span.start), done), min(offset(span.end), end)
        if left >= end:
            break
        if left < right:
            joined = pieces.pop().text if left == done and pieces[-1].is_match else ""
            pieces += [Piece(text[done:left])] * (left > done) + [Piece(joined + text[left:right], True)]
            done = right
    return [piece for piece in (*pieces, Piece(text[done:end] + " …" * (end < len(text)))) if piece.text]


def _spans(folding: str, phrase: Phrase) -> Iterator[_Span]:
    # Stemming every word of a page is slow. A word starts as its stem does, but for the stem's last letter.
    opening = phrase[0][:-1] if len(phrase[0]) > 3 else phrase[0].removesuffix("i") or phrase[0]
    start, tries = -1, 0
    for _ in range(50 * _TRIES_A_PHRASE):
        if tries == _TRIES_A_PHRASE or (start := folding.find(opening, start + 1)) < 0:
            return
        if not (start and _IN_WORD.match(folding, start - 1)) and (end := _end_of(phrase, folding, start)):
            tries += 1
            yield _Span(start, end, phrase)


def _end_of(phrase: Phrase, folding: str, position: int) -> int | None:
    for term in phrase:
        word = _WORD.match(folding, position)
        if not word or _stem(word[1][:200]) != term:
            return None
        position = word.end()
    return position


@lru_cache(maxsize=20_000)
def _stem(word: str) -> str:
    return "".join(ANALYZER.analyze(word))


def _start_of_richest(spans: list[_Span]) -> int:
    """The first span of the earliest passage that holds most of the different phrases."""
    held: Counter[Phrase] = Counter()
    first = best = most = 0
    for last, span in enumerate(spans):
        held[span.phrase] += 1
        while first < last and span.end - spans[first].start > _LENGTH - _LEAD:
            leaving, first = spans[first].phrase, first + 1
            held[leaving] -= 1
            if not held[leaving]:
                del held[leaving]
        if len(held) > most:
            best, most = first, len(held)
    return best


def _word_end(text: str, least: int, most: int) -> int:
    if len(text) <= most:
        return len(text)
    space = text.rfind(" ", least, most + 1)
    return space if space > 0 else most


def _shortened(text: str, length: int) -> str:
    end = _word_end(text, length // 2, length)
    return " ".join(text[:end].split()) + " …" * (end < len(text))
