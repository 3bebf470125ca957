"""The share of each period's pages that hold a term."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from tantivy import Query

from webcensus.errors import Refused
from webcensus.search.entries import WHOLE_CENSUS, read_tally, tally_prefix
from webcensus.search.index_folder import SCHEMA
from webcensus.search.open_index import OpenIndex
from webcensus.search.queries import place_from
from webcensus.web.terms import identifiers_in, words_of

MOST_TERMS, _LONGEST_TERM = 20, 200


@dataclass(frozen=True)
class Point:
    term: str
    period: str
    count: int
    denominator: int  # the period's counted pages in scope whose text the index holds
    share: float | None  # None for a period without any


def trend_of(index: OpenIndex, terms: Iterable[str], site: str | None) -> dict[str, list[Point]]:
    """For each term, a point for every period."""
    queries = {term: _query(index, term) for term in _checked(terms)}
    name = _name_of(index, site) if site else WHOLE_CENSUS
    totals = _pages_by_period(index, name, None)
    points = {}
    for term, query in queries.items():
        counts = _pages_by_period(index, name, query)
        points[term] = [
            Point(
                term,
                period,
                counts[period],
                totals[period],
                counts[period] / totals[period] if totals[period] else None,
            )
            for period in index.contents.periods
        ]
    return points


def _checked(terms: Iterable[str]) -> list[str]:
    distinct = list(dict.fromkeys(_text(term) for term in terms))
    if len(distinct) > MOST_TERMS:
        raise Refused(f"A trend may have {MOST_TERMS} terms, and this one has {len(distinct):,}.")
    for term in distinct:
        if not words_of(term) or len(term) > _LONGEST_TERM:
            raise Refused(f"A term is a word or a phrase of up to {_LONGEST_TERM} characters, not '{term[:40]}'.")
        if any(word.lower().startswith("site:") for word in term.split()):
            raise Refused("A term cannot hold site:. Give the site by itself, as with --site.")
    return distinct


def _text(typed: str) -> str:
    return " ".join(typed.encode(errors="replace").decode().split())


def _query(index: OpenIndex, term: str) -> Query:
    bare = term.strip('"“”()').lower()
    if identifiers_in(bare) == [bare]:
        return Query.term_query(SCHEMA, "identifiers", bare, "basic")
    return index.ranking().holding(tuple(words_of(term)))


def _name_of(index: OpenIndex, site: str) -> str:
    place = place_from(_text(site))
    for name in (place.name, "" if place.path else place.host):
        if name and index.searcher.doc_freq("names", name):
            return name
    raise Refused(f"The census has no pages of a site or host called '{site[:100]}'.")


def _pages_by_period(index: OpenIndex, name: str, query: Query | None) -> Counter[str]:
    pages: Counter[str] = Counter()
    for tally, entries in index.searcher.terms_with_prefix("tallies", tally_prefix(name), query):
        period, pages_an_entry = read_tally(tally)
        pages[period] += entries * pages_an_entry
    return pages
