"""What the server's search and trend pages show, and its API answers, from a request's parameters.

A wrong request gives an `error`. A missing or damaged index raises one.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, replace
from typing import Any

from webcensus.errors import Refused
from webcensus.lists.dates import dates_between
from webcensus.search.index_folder import SUPERSEDED
from webcensus.search.queries import Question, place_from
from webcensus.search.searching import MOST_RESULTS, SearchIndex, checked_question
from webcensus.search.trends import Point

Shown = dict[str, Any]

A_PAGE = 10
LAST_PAGE = MOST_RESULTS // A_PAGE


def search_page(index: SearchIndex, parameters: Mapping[str, str], page: int) -> Shown:
    asked, searcher = _given(parameters, "q", "site", "from", "to", "all"), index.opened().searcher
    size = searcher.num_docs - searcher.doc_freq("marks", SUPERSEDED)
    shown: Shown = {"asked": asked, "size": size, "page": page, "results": None}
    with _refusal_noted(shown):
        if asked:
            question, offset = _question(asked), (page - 1) * A_PAGE
            results = index.results(question, A_PAGE, offset, folds="all" not in asked)
            has_more = results.has_more and page < LAST_PAGE
            shown |= {"question": question, "results": results, "first": offset + 1, "has_more": has_more}
    return shown


def search_answer(index: SearchIndex, parameters: Mapping[str, str], limit: int, offset: int) -> Shown:
    index.opened()
    asked, answer = _given(parameters, "q", "site", "from", "to", "all"), Shown()
    with _refusal_noted(answer):
        question = _question(asked)
        results = index.results(question, limit, offset, folds="all" not in asked)
        records = [hit.as_record(question) for hit in results.hits]
        answer |= {"query": parameters.get("q", ""), "total": results.total, "results": records}
    return answer


def trend_page(index: SearchIndex, parameters: Mapping[str, str]) -> Shown:
    asked = _given(parameters, "q", "site")
    shown: Shown = {"asked": asked, "periods": index.opened().contents.periods, "trend": {}}
    with _refusal_noted(shown):
        shown["trend"] = {term: list(map(asdict, points)) for term, points in _trend(index, asked).items()}
    return shown


def trend_answer(index: SearchIndex, parameters: Mapping[str, str]) -> Shown:
    index.opened()
    answer = Shown()
    with _refusal_noted(answer):
        trend = _trend(index, _given(parameters, "q", "site"))
        answer["results"] = [asdict(point) for points in trend.values() for point in points]
    return answer


@contextmanager
def _refusal_noted(shown: Shown) -> Iterator[None]:
    try:
        yield
    except Refused as error:
        shown["error"] = str(error)


def _given(parameters: Mapping[str, str], *names: str) -> dict[str, str]:
    return {name: parameters[name] for name in names if parameters.get(name, "").strip()}


def _question(asked: Mapping[str, str]) -> Question:
    question = checked_question(asked.get("q", ""), *dates_between(asked.get("from"), asked.get("to"), ("From", "To")))
    return (
        replace(question, places=(*question.places, place_from(asked["site"].strip()))) if "site" in asked else question
    )


def _trend(index: SearchIndex, asked: Mapping[str, str]) -> dict[str, list[Point]]:
    return index.trend(filter(str.strip, asked.get("q", "").split(",")), asked.get("site"))
