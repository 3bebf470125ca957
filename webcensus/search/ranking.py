"""From a question to the query that finds its pages and scores them."""

import math
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime

from tantivy import FieldType, Occur, Query, Searcher

from webcensus.search.index_folder import SCHEMA, SUPERSEDED
from webcensus.search.queries import Phrase, Place, Question
from webcensus.web.terms import term_of, words_of

_WEIGHTS = {"title": 0.5, "body": 1.0, "anchors": 0.3}
_OWN_WORDS = {"title": 1.0, "body": 1.0}
_WHOLE_TITLE_WEIGHT, _COMPOUND_WEIGHT = 1.0, 0.3
_PAIRS_WEIGHT = 1.0  # shared among all the pairs, so that a long question is still ranked by its words
_MOST_OPTIONAL = 64
_BM25_CEILING = 2.2  # times a term's rarity
_LONGEST_PATH = 500  # tantivy's patterns have a bounded number of states


class Ranking:
    """Each page is stemmed in one language, so a word is looked for once in each language of the index."""

    def __init__(self, searcher: Searcher, languages: list[str]) -> None:
        self._searcher, self._languages = searcher, languages
        self._entries = searcher.num_docs
        self._frequencies: dict[tuple[str, str], dict[str, int]] = {}

    def query(self, question: Question) -> Query:
        limits = [(Occur.Must, Query.const_score_query(each, 0.0)) for each in _limits(question)]
        if not question.is_dated and self._searcher.doc_freq("marks", SUPERSEDED):
            limits.append((Occur.MustNot, Query.term_query(SCHEMA, "marks", SUPERSEDED)))
        if not question.phrases:
            return Query.boolean_query(limits)
        query = _any(self._wishes(question))
        if needs := [(Occur.Must, _any(self._matches(phrase))) for phrase in question.required]:
            query = Query.boolean_query([*needs, (Occur.Should, query)])
        return Query.boolean_query([(Occur.Must, query), *limits]) if limits else query

    def holding(self, phrase: Phrase) -> Query:
        """The pages that have it in their own words."""
        return _any(self._matches(phrase, fields=_OWN_WORDS))

    def rarity(self, phrase: Phrase) -> float:
        return self._rarity(self._pages_with(phrase))

    def _wishes(self, question: Question) -> Iterator[Query]:
        optional = list(question.optional)
        if len(optional) > _MOST_OPTIONAL:
            optional = sorted(filter(self._pages_with, optional), key=self._pages_with)[:_MOST_OPTIONAL]
        telling = {language: set(question.optional_in(language)) for language in self._languages}
        for phrase in optional:
            # Pairs of characters overlap, so each counts half.
            yield from self._matches(phrase, 1 / len(phrase), [each for each in telling if phrase in telling[each]])
        for phrase in question.compounds[:_MOST_OPTIONAL]:
            yield from self._matches(phrase, _COMPOUND_WEIGHT)
        for pair in question.pairs[:_MOST_OPTIONAL]:
            yield from self._matches(pair, _PAIRS_WEIGHT / len(question.pairs))
        for name in question.identifiers[:_MOST_OPTIONAL]:
            yield (holders := Query.term_query(SCHEMA, "identifiers", name, "freq"))
            yield self._put_first(holders, len(words_of(name)))
        for phrase in question.dotted[:_MOST_OPTIONAL]:
            yield self._put_first(self.holding(phrase), len(phrase))
        yield Query.boost_query(Query.term_query(SCHEMA, "title_key", question.whole), _WHOLE_TITLE_WEIGHT)

    def _put_first(self, holders: Query, words: int) -> Query:
        """Gives them more than any page can get for so many words, alone and in a row."""
        weights = sum(_WEIGHTS.values()) * (1 + _COMPOUND_WEIGHT + _PAIRS_WEIGHT)
        return Query.const_score_query(holders, words * weights * _BM25_CEILING * self._rarity(1))

    def _matches(
        self,
        phrase: Phrase,
        weight: float = 1.0,
        languages: list[str] | None = None,
        fields: Mapping[str, float] = _WEIGHTS,
    ) -> Iterator[Query]:
        for field, field_weight in fields.items():
            frequencies = [self._frequency(field, word) for word in phrase]
            for language in self._languages if languages is None else languages:
                if all(language in each for each in frequencies):
                    terms = [term_of(word, language) for word in phrase]
                    if terms[1:]:
                        query = Query.phrase_query(SCHEMA, field, list(terms))
                    else:
                        query = Query.term_query(SCHEMA, field, terms[0], "freq")
                    # Tantivy would take any word of a rare language for a rare word.
                    rarity = sum(self._rarity(sum(each.values())) for each in frequencies)
                    own_rarity = sum(self._rarity(each[language]) for each in frequencies)
                    yield Query.boost_query(query, weight * field_weight * rarity / own_rarity)

    def _frequency(self, field: str, word: str) -> dict[str, int]:
        """The pages that have it, by language."""
        if (field, word) not in self._frequencies:
            counts = ((each, self._searcher.doc_freq(field, term_of(word, each))) for each in self._languages)
            self._frequencies[field, word] = {language: pages for language, pages in counts if pages}
        return self._frequencies[field, word]

    def _pages_with(self, phrase: Phrase) -> int:
        return min(max(sum(self._frequency(field, word).values()) for field in _OWN_WORDS) for word in phrase)

    def _rarity(self, pages: int) -> float:
        """BM25's inverse document frequency."""
        return math.log(1 + (self._entries - pages + 0.5) / (pages + 0.5))


def _any(queries: Iterable[Query]) -> Query:
    return Query.boolean_query([(Occur.Should, query) for query in queries])


def _limits(question: Question) -> Iterator[Query]:
    if question.places:
        yield _any(query for place in question.places for query in _in(place))
    if question.is_dated:
        since, before = _seconds(question.since), _seconds(question.before)
        yield Query.range_query(SCHEMA, "moments", FieldType.Integer, since, before, include_upper=before is None)


def _seconds(moment: datetime | None) -> int | None:
    return int(moment.timestamp()) if moment else None


def _in(place: Place) -> list[Query]:
    if not place.path:
        return [Query.term_query(SCHEMA, "names", name) for name in (place.name, place.host) if name]
    start = place.host.removeprefix("www.") + place.path
    pattern = "".join(f"\\x{{{ord(character):x}}}" for character in start) + ".*"
    is_short = len(start) <= _LONGEST_PATH
    return [
        Query.regex_query(SCHEMA, "addresses", pattern) if is_short else Query.term_query(SCHEMA, "addresses", start)
    ]
