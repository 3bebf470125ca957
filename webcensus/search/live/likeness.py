"""How like a question a page or a link is, from 0 to 1, without an index that holds it."""

import math
from collections.abc import Callable, Iterable
from urllib.parse import unquote

from webcensus.search.queries import Phrase, Question
from webcensus.web.terms import ENGLISH, term_of, terms_of
from webcensus.web.urls import path_of

_K1, _B, _USUAL_TERMS = 1.2, 0.75, 500  # BM25's
_TITLE_REPEATS = 2
_PATH_WORTH = 0.5
_READ_CHARACTERS = 1_000_000
_GOOD_SHARE = 2 / 3


class Wording:
    """A text's terms, for counting phrases."""

    def __init__(self, *texts: str | None, language: str = ENGLISH) -> None:
        self.language = language
        each = [terms_of(text[:_READ_CHARACTERS], language) for text in texts if text]
        self.length = sum(map(len, each))
        self._terms = "|".join(f" {'  '.join(terms)} " for terms in each)

    def count(self, phrase: Phrase) -> int:
        return self._terms.count(f" {'  '.join(term_of(word, self.language) for word in phrase)} ")


class Likeness:
    def __init__(self, question: Question, rarity: Callable[[Phrase], float]) -> None:
        self._question = question
        rarities = {phrase: rarity(phrase) for phrase in question.phrases}
        total = sum(rarities.values())
        self._weights = {phrase: each / total for phrase, each in rarities.items()}

    def of_link(self, anchor: str | None, url: str) -> float:
        """The weight of the question's words that its text holds, or at a discount its path."""
        text, path = Wording(anchor), Wording(unquote(path_of(url)))
        return sum(
            weight * (1 if text.count(phrase) else _PATH_WORTH if path.count(phrase) else 0)
            for phrase, weight in self._weights.items()
        )

    def of_page(self, page: Wording) -> float:
        """BM25, as a share of the highest score that there could be."""
        damping = _K1 * (1 - _B + _B * page.length / _USUAL_TERMS)
        return sum(weight * (n := page.count(phrase)) / (n + damping) for phrase, weight in self._weights.items())

    def is_match(self, page: Wording) -> bool:
        required = self._question.required
        return all(map(page.count, required)) if required else any(map(page.count, self._question.optional))

    def is_good(self, page: Wording, anchors: Iterable[str | None]) -> bool:
        """Whether it holds most of the question in words of its own. A page that only links to a subject is a way."""
        linked = Wording(*anchors, language=page.language)
        held = sum(page.count(phrase) > linked.count(phrase) for phrase in self._weights)
        return self.is_match(page) and held >= math.ceil(_GOOD_SHARE * len(self._weights))


def wording_of_page(title: str | None, text: str | None, language: str) -> Wording:
    return Wording(*[title] * _TITLE_REPEATS, text, language=language)
