"""One entry of the index: a text, and every place and time at which it was captured."""

import json
from datetime import UTC, datetime
from functools import lru_cache, partial
from typing import Literal, NamedTuple, Self
from urllib.parse import unquote

from tantivy import Document

from webcensus.search.boilerplate import folders_of
from webcensus.search.index_folder import SUPERSEDED
from webcensus.search.near_copies import family_of
from webcensus.search.queries import address_of, names_of, title_key
from webcensus.web.languages import language_code
from webcensus.web.terms import identifiers_in, indexable, stemming_language
from webcensus.web.urls import origin_of

STORED_CHARACTERS = 500_000  # of each page, for snippets; all of it is indexed
WHOLE_CENSUS = ""  # in a tally, in place of a site's name
_STANDINGS = ("current", "gone", SUPERSEDED)
_indexable_anchor = lru_cache(20_000)(indexable)  # "next" and "read more" lead to many pages


class Copy(NamedTuple):
    url: str
    site: str
    standing: Literal["current", "gone", "superseded"]  # gone: the last that an archive holds of its URL
    is_copy: bool
    is_from_live_search: bool
    moments: list[int]  # of its captures, in order
    periods: list[str]  # in which it was a counted page in scope

    @property
    def era(self) -> str:
        """Pages of one era share their templates. It is empty for today's."""
        return "" if self.standing == "current" else str(datetime.fromtimestamp(self.moments[0], UTC).year)


class About(NamedTuple):
    title: str | None
    language: str  # that it is stemmed in
    document_format: str | None
    copies: list[Copy]  # the one to show comes first

    @classmethod
    def of(cls, document: Document) -> Self:
        title, language, document_format, copies = json.loads(document["about"][0])
        return cls(title, language, document_format, [Copy(*copy) for copy in copies])


def tally_prefix(name: str) -> str:
    """A tally is a term that says how many pages of a site an entry stood for in a period."""
    return f"{name}\0"


def read_tally(tally: str) -> tuple[str, int]:
    _, period, pages = tally.rsplit("\0", 2)
    return period, int(pages)


class EntryMaker:
    def __init__(self, main_language: str | None) -> None:
        self.languages: set[str] = set()
        self._main_language = main_language

    def document(
        self,
        *,
        title: str | None,
        text: str | None,
        language: str | None,
        detected_language: str | None,
        document_format: str | None,
        digest: str,
        copies: str,
        anchors: list[str] | None,
    ) -> Document:
        stemmed_in = stemming_language(detected_language, language)
        self.languages.add(stemmed_in)
        places = list(map(Copy._make, json.loads(copies)))
        if places[1:]:
            places.sort(key=partial(_precedence, detected_language))
        about = About(title, stemmed_in, document_format, places)
        shown, document = about.copies[0], Document()
        _add_words(document, about, text or "", anchors or [])
        _add_places(document, about.copies)
        if shown.standing == "current":
            document.add_text("digest", digest)
        elif shown.standing == SUPERSEDED:
            document.add_text("marks", SUPERSEDED)
        if text and not document_format:
            for folder in folders_of(shown.url, shown.era):
                document.add_text("folders", folder)
        own_languages = detected_language, language_code(language)
        document.add_unsigned("family", family_of(shown.url, shown.era, own_languages, self._main_language))
        document.add_unsigned("url_length", len(shown.url))
        document.add_bytes("about", json.dumps(about).encode())
        document.add_bytes("text", (text or "")[:STORED_CHARACTERS].encode())
        return document


def _precedence(language: str | None, copy: Copy) -> tuple[object, ...]:
    """An English page that is also served under /da/ is shown under /en/."""
    return _STANDINGS.index(copy.standing), copy.is_copy, len(copy.url), f"/{language}/" not in copy.url, copy


def _add_words(document: Document, about: About, text: str, anchors: list[str]) -> None:
    title = about.title or ""
    document.add_text("title", indexable(title, about.language))
    document.add_text("title_key", title_key(title))
    # A page known only from an archive's index has nothing but its URL to be found by.
    body = text or ("" if title else unquote(address_of(about.copies[0].url)))
    document.add_text("body", indexable(body, about.language))
    for anchor in sorted(anchors):
        document.add_text("anchors", _indexable_anchor(anchor, about.language))
    if "_" in title or "_" in text:
        document.add_text("identifiers", " ".join(identifiers_in(f"{title} {text}")))


def _add_places(document: Document, copies: list[Copy]) -> None:
    names: set[str] = set()
    tallies: dict[str, int] = {}
    for copy in copies:
        names |= (own := _names_of(origin_of(copy.url), copy.site))
        for period in copy.periods:
            for name in (WHOLE_CENSUS, *own):
                start = f"{tally_prefix(name)}{period}"
                tallies[start] = tallies.get(start, 0) + 1
        document.add_text("addresses", address_of(copy.url))
        for moment in copy.moments:
            document.add_integer("moments", moment)
    for name in names:
        document.add_text("names", name)
    for start, pages in tallies.items():
        document.add_text("tallies", f"{start}\0{pages}")


@lru_cache(maxsize=10_000)
def _names_of(origin: str, site: str) -> frozenset[str]:
    return frozenset(names_of(f"{origin}/", site))
