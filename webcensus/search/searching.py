"""Ask the search index."""

import json
import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tantivy import DocAddress, Occur, Order, Query, Searcher

from webcensus.errors import Failed, Refused
from webcensus.search.index_folder import SCHEMA, current_folder, searcher_of
from webcensus.search.queries import Phrase, Place, Question, question_from
from webcensus.search.snippets import line_for, snippet_of
from webcensus.store.census import Census

LONGEST_QUERY = 10_000  # characters
MOST_RESULTS = 10_000
_MOST_OPTIONAL = 64
_WEIGHTS = {"title": 0.5, "body": 1.0, "anchors": 0.3}
_WHOLE_TITLE_WEIGHT, _COMPOUND_WEIGHT = 1.0, 0.3
_LONGEST_PATH = 500  # tantivy's patterns have a bounded number of states


@dataclass(frozen=True)
class Hit:
    url: str
    site: str
    title: str | None
    text: str
    score: float
    duplicates: int = 0  # other URLs with the same title and text
    is_from_live_search: bool = False

    @property
    def line(self) -> str:
        return line_for(self.title, self.text, self.url)

    def as_record(self, question: Question) -> dict[str, Any]:
        return {
            "url": self.url,
            "title": self.line,
            "score": round(self.score, 4),
            "snippet": "".join(piece.text for piece in snippet_of(self.text, question)),
            "site": self.site,
            "duplicates": self.duplicates,
            "is_from_live_search": self.is_from_live_search,
        }


def checked_question(text: str) -> Question:
    if len(text) > LONGEST_QUERY:
        raise Refused(f"A query may have {LONGEST_QUERY:,} characters, and this one has {len(text):,}.")
    return question_from(text)


class SearchIndex:
    """The index of a census, as of the latest build."""

    def __init__(self, census: Census) -> None:
        self._census = census
        self._opened: tuple[Path, Searcher] | None = None

    def search(self, question: Question, limit: int, offset: int = 0) -> list[Hit]:
        searcher = self.searcher()
        try:
            return [
                _hit(searcher, score, address, question)
                for score, address in _ranked(searcher, question, limit, offset)
            ]
        except ValueError as error:
            raise self._unreadable(error) from None

    def rarity(self, phrase: Phrase) -> float:
        return _rarity(self.searcher(), phrase)

    def has_digest(self, digest: str) -> bool:
        return self.searcher().doc_freq("digest", digest) > 0

    def searcher(self) -> Searcher:
        while folder := current_folder(self._census):
            if (opened := self._opened) and opened[0] == folder:
                return opened[1]
            try:
                self._opened = folder, searcher_of(folder)
            except (ValueError, OSError) as error:
                if current_folder(self._census) == folder:  # if not, a build has just replaced it
                    raise self._unreadable(error) from None
        self._opened, census = None, self._census
        if not census.exists:
            raise Refused(f"There is no census in {census.shown}. Run `{census.command('crawl')}`.")
        raise Refused(f"{census.shown} has no up-to-date search index. Run `{census.command('build')}`.")

    def _unreadable(self, error: Exception) -> Failed:
        cause = str(error).partition("\n")[0][:200]
        return Failed(f"The search index cannot be read. Run `{self._census.command('build')}`. ({cause})")


def _ranked(searcher: Searcher, question: Question, limit: int, offset: int) -> list[tuple[float, DocAddress]]:
    where = _any([query for place in question.places for query in _in(place)])
    if not question.phrases:
        found = searcher.search(where, limit, False, "url_length", offset, Order.Asc)
        return [(0.0, address) for _, address in found.hits]
    optional = list(question.optional)
    if len(optional) > _MOST_OPTIONAL:
        held = [phrase for phrase in optional if _pages_with(searcher, phrase)]
        optional = sorted(held, key=lambda phrase: -_rarity(searcher, phrase))[:_MOST_OPTIONAL]
    # Pairs of characters overlap, so each counts half.
    # One flat list of terms lets tantivy skip the pages that cannot reach the top.
    wishes = [query for phrase in optional for query in _in_each_field(phrase, 1 / len(phrase))]
    for phrase in question.compounds[:_MOST_OPTIONAL]:
        wishes += _in_each_field(phrase, _COMPOUND_WEIGHT)
    wishes.append(Query.boost_query(Query.term_query(SCHEMA, "title_key", question.whole), _WHOLE_TITLE_WEIGHT))
    needs = [(Occur.Must, _any(list(_in_each_field(phrase)))) for phrase in question.required]
    query = Query.boolean_query([*needs, (Occur.Should, _any(wishes))]) if needs else _any(wishes)
    if question.places:
        query = Query.boolean_query([(Occur.Must, query), (Occur.Must, Query.const_score_query(where, 0.0))])
    return searcher.search(query, limit, count=False, offset=offset).hits


def _any(queries: list[Query]) -> Query:
    return Query.boolean_query([(Occur.Should, query) for query in queries])


def _in_each_field(phrase: Phrase, weight: float = 1.0) -> Iterator[Query]:
    for field, field_weight in _WEIGHTS.items():
        if phrase[1:]:
            query = Query.phrase_query(SCHEMA, field, list(phrase))
        else:
            query = Query.term_query(SCHEMA, field, phrase[0], "freq")
        yield Query.boost_query(query, weight * field_weight)


def _in(place: Place) -> list[Query]:
    if not place.path:
        return [Query.term_query(SCHEMA, "names", name) for name in (place.name, place.host) if name]
    start = place.host.removeprefix("www.") + place.path
    pattern = "".join(f"\\x{{{ord(character):x}}}" for character in start) + ".*"
    is_short = len(start) <= _LONGEST_PATH
    return [
        Query.regex_query(SCHEMA, "addresses", pattern) if is_short else Query.term_query(SCHEMA, "addresses", start)
    ]


def _pages_with(searcher: Searcher, phrase: Phrase) -> int:
    return min(max(searcher.doc_freq(field, term) for field in ("title", "body")) for term in phrase)


def _rarity(searcher: Searcher, phrase: Phrase) -> float:
    """BM25's inverse document frequency."""
    pages = _pages_with(searcher, phrase)
    return math.log(1 + (searcher.num_docs - pages + 0.5) / (pages + 0.5))


def _hit(searcher: Searcher, score: float, address: DocAddress, question: Question) -> Hit:
    document = searcher.doc(address)
    title, copies = json.loads(document["about"][0])
    url, site, is_live = next((copy for copy in copies if question.allows(*copy[:2])), copies[0])
    return Hit(url, site, title, document["text"][0].decode(), score, len(copies) - 1, is_live)
