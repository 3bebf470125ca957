"""Ask the search index."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime

from webcensus.errors import Failed, Refused
from webcensus.search.hits import Hit, Results
from webcensus.search.index_folder import current_folder
from webcensus.search.open_index import OpenIndex
from webcensus.search.queries import Phrase, Question, question_from
from webcensus.search.trends import Point, trend_of
from webcensus.store.census import Census

LONGEST_QUERY = 10_000  # characters
MOST_RESULTS = 10_000


def checked_question(text: str, since: datetime | None = None, before: datetime | None = None) -> Question:
    if len(text) > LONGEST_QUERY:
        raise Refused(f"A query may have {LONGEST_QUERY:,} characters, and this one has {len(text):,}.")
    return question_from(text, since, before)


class SearchIndex:
    """The index of a census, as of the latest build."""

    def __init__(self, census: Census) -> None:
        self._census = census
        self._opened: OpenIndex | None = None

    def results(self, question: Question, limit: int, offset: int = 0, *, folds: bool = True) -> Results:
        with self._reading() as index:
            return index.results(question, limit, offset, folds)

    def search(self, question: Question, limit: int) -> list[Hit]:
        return self.results(question, limit).hits

    def trend(self, terms: Iterable[str], site: str | None = None) -> dict[str, list[Point]]:
        with self._reading() as index:
            return trend_of(index, terms, site)

    def rarity(self, phrase: Phrase) -> float:
        return self.opened().ranking().rarity(phrase)

    def has_digest(self, digest: str) -> bool:
        return self.opened().searcher.doc_freq("digest", digest) > 0

    def opened(self) -> OpenIndex:
        while folder := current_folder(self._census):
            if (opened := self._opened) and opened.folder == folder:
                return opened
            try:
                self._opened = OpenIndex(folder, self._census.options().replay)
            except (ValueError, OSError) as error:
                if current_folder(self._census) == folder:  # if not, a build has just replaced it
                    raise self._unreadable(error) from None
        self._opened, census = None, self._census
        if not census.exists:
            raise census.missing()
        raise Refused(f"{census.shown} has no up-to-date search index. Run `{census.command('build')}`.")

    @contextmanager
    def _reading(self) -> Iterator[OpenIndex]:
        try:
            yield self.opened()
        except ValueError as error:
            raise self._unreadable(error) from None

    def _unreadable(self, error: Exception) -> Failed:
        cause = str(error).partition("\n")[0][:200]
        return Failed(f"The search index cannot be read. Run `{self._census.command('build')}`. ({cause})")
