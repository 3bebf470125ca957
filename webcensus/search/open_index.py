"""One build's index, opened: from a question to its hits, with translations and near-copies folded."""

import math
from array import array
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from itertools import takewhile
from pathlib import Path

from tantivy import DocAddress, Order, Query

from webcensus.search.boilerplate import NEIGHBOURS, folders_of, template_of
from webcensus.search.entries import About, Copy
from webcensus.search.hits import Hit, Results
from webcensus.search.index_folder import SCHEMA, SUPERSEDED, Contents, searcher_of
from webcensus.search.near_copies import is_near_copy
from webcensus.search.queries import Question
from webcensus.search.ranking import Ranking
from webcensus.web.replay import replay_url

Match = tuple[float, DocAddress]

_FIRST_DEPTH, _DEEPER = 100, 4
# The texts of so many matches are compared, each with the results just above it: near-copies score alike.
_MOST_COMPARED, _RIVALS = 300, 15
_ORIGINAL_SHARE = 0.8  # of a translation's score, from which the page in the census's main language is shown for it
_TEMPLATES_KEPT = 4096


class OpenIndex:
    def __init__(self, folder: Path, replay: str | None) -> None:
        self.folder, self.searcher, self.contents = folder, searcher_of(folder), Contents.of(folder)
        self._replay = replay
        self._template = lru_cache(_TEMPLATES_KEPT)(self._read_template)

    def ranking(self) -> Ranking:
        return Ranking(self.searcher, self.contents.languages)

    def results(self, question: Question, limit: int, offset: int, folds: bool) -> Results:
        query, wanted = self.ranking().query(question), offset + limit + 1
        folds = folds and bool(question.phrases)  # without words, it is a list of all that a place holds
        depth = max(wanted, _FIRST_DEPTH)
        while True:
            matches, total = self._best(query, question, depth)
            families = self._families(matches, question) if folds else [(match, 0) for match in matches]
            shown = self._shown(families, question, offset, wanted, _MOST_COMPARED * folds)
            if len(shown) == wanted or depth >= total:
                hits = [hit for hit in shown[offset : offset + limit] if hit]
                return Results(hits, total, len(shown) == wanted, any(hit.similar for hit in shown if hit))
            depth *= _DEEPER

    def _best(self, query: Query, question: Question, depth: int) -> tuple[list[Match], int]:
        if question.phrases:
            found = self.searcher.search(query, depth)
        else:
            found = self.searcher.search(query, depth, True, "url_length", 0, Order.Asc)
        hits = self._with_ties_broken(found.hits)
        matches = hits if question.phrases else [(0.0, address) for _, address in hits]
        return matches, found.count  # type: ignore[attr-defined]

    def _with_ties_broken(self, hits: list[Match]) -> list[Match]:
        """By their URLs, since the index's own order differs from build to build.

        Only among the matches that every page of results fetches, so that pages neither skip nor repeat.
        """
        cut = hits[_FIRST_DEPTH - 1][0] if len(hits) >= _FIRST_DEPTH else None
        first = list(takewhile(lambda hit: hit[0] != cut, hits))
        addresses, places = [address for _, address in first], {value: n for n, (value, _) in enumerate(first)}
        lengths, families = (self.searcher.fast_field_values(name, addresses) for name in ("url_length", "family"))
        order = sorted(range(len(first)), key=lambda n: (places[first[n][0]], lengths[n], families[n]))
        return [first[n] for n in order] + hits[len(first) :]

    def _families(self, matches: list[Match], question: Question) -> list[tuple[Match, int]]:
        """One match for each page and its translations, and the number of the others."""
        numbers = self.searcher.fast_field_values("family", [address for _, address in matches])
        members: dict[int, list[tuple[Match, int]]] = {}
        for match, number in zip(matches, numbers, strict=True):
            family, is_translation = divmod(int(number or 0), 2)
            members.setdefault(family, []).append((match, is_translation))
        is_title = self.searcher.doc_freq("title_key", question.whole) > 0  # then the page that has it is meant
        return [
            (_leader(each) if each[1:] and not is_title else each[0][0], len(each) - 1) for each in members.values()
        ]

    def _shown(
        self, families: list[tuple[Match, int]], question: Question, offset: int, wanted: int, compared: int
    ) -> list[Hit | None]:
        """None stands for a result on an earlier page that there was no need to read."""
        shown: list[Hit | None] = []
        for number, (match, others) in enumerate(families):
            if len(shown) == wanted:
                break
            if number >= compared and len(shown) < offset:
                shown.append(None)
            elif hit := self._hit(match, question):
                rivals = filter(None, shown[-_RIVALS:]) if number < compared else ()
                if better := next((each for each in rivals if is_near_copy(hit, each, question)), None):
                    better.similar += 1 + others
                else:
                    hit.similar = others
                    shown.append(hit)
        return shown

    def _hit(self, match: Match, question: Question) -> Hit | None:
        """None if one of its copies is at the place asked for, and only another at the time."""
        document = self.searcher.doc(match[1])
        about, text = About.of(document), document["text"][0].decode()
        found = list(_captures(about.copies, question))
        allowed = [each for each in found if question.allows(each[0].url, each[0].site)]
        if not allowed:
            return None
        (copy, captured_at), first = allowed[0], about.copies[0]
        template = () if about.document_format else self._template_at(*folders_of(first.url, first.era))
        return Hit(
            copy.url,
            copy.site,
            about.title,
            text,
            match[0],
            about.language,
            captured_at,
            template=template,
            document_format=about.document_format,
            is_current=copy.standing == "current",
            is_from_live_search=copy.is_from_live_search,
            replay_url=replay_url(self._replay, copy.url, captured_at),
            duplicates=len({other.url for other, _ in found}) - 1,
        )

    def _template_at(self, folder: str, host: str) -> Sequence[int]:
        """A folder may have menus of its own, beside those of its host."""
        in_folder, on_host = (self.searcher.doc_freq("folders", each) for each in (folder, host))
        return (
            self._template(host) + self._template(folder) if NEIGHBOURS <= in_folder < on_host else self._template(host)
        )

    def _read_template(self, folder: str) -> "array[int]":
        # The order of families is as good as random, and the same at every build.
        query = Query.term_query(SCHEMA, "folders", folder)
        found = self.searcher.search(query, NEIGHBOURS, False, "family").hits
        return array("q", template_of([self.searcher.doc(address)["text"][0].decode() for _, address in found]))


def _leader(members: list[tuple[Match, int]]) -> Match:
    (best_score, best), _ = members[0]
    originals = (
        each
        for (score, each), is_translation in members
        if not is_translation and score >= _ORIGINAL_SHARE * best_score
    )
    return best_score, next(originals, best)


def _captures(copies: list[Copy], question: Question) -> Iterator[tuple[Copy, datetime]]:
    """Each copy that is of the time asked for, with its last capture in that time."""
    since = question.since.timestamp() if question.since else -math.inf
    before = question.before.timestamp() if question.before else math.inf
    for copy in copies:
        moments = [moment for moment in copy.moments if since <= moment < before]
        if moments and (question.is_dated or copy.standing != SUPERSEDED):
            yield copy, datetime.fromtimestamp(moments[-1], UTC)
