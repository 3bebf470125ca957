"""What is read from a document."""

import re
from dataclasses import dataclass, field
from enum import StrEnum

from webcensus.web import limits
from webcensus.web.documents.formats import Format
from webcensus.web.links import INVALID, Link, link_to
from webcensus.web.typed import without_password
from webcensus.web.urls import absolute_url
from webcensus.web.words import single_spaced

DOCUMENT = "document"  # the kind of a document's links
_UNSEEN = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\ud800-\udfff\ufffe\uffff]")  # PDFium marks a word's break with \ufffe


class State(StrEnum):
    """How far a document was read, or why it was not."""

    READ = "read"
    READ_IN_PART = "read_in_part"
    ONLY_IMAGES = "only_images"
    EMPTY = "empty"
    LOCKED = "locked"
    DAMAGED = "damaged"
    OTHER_FORMAT = "other_format"
    TOO_LARGE = "too_large"
    TOO_COMPLEX = "too_complex"
    CUT_SHORT = "cut_short"
    SITE_CAP = "site_cap"
    UNCHANGED = "unchanged"  # only on a 304, which must not be counted as a page's


@dataclass(slots=True)
class Contents:
    """Filled in piece by piece, until it `is_full`."""

    format: Format | None
    failure: State | None = None
    title: str | None = None
    page_count: int | None = None
    is_tagged: bool | None = None
    has_images: bool = False
    is_cut: bool = False
    references: list[tuple[str, str]] = field(default_factory=list)  # as written, each with its anchor text
    pieces: list[str] = field(default_factory=list)
    length: int = 0

    def add(self, text: str) -> None:
        self.pieces.append(text)
        self.length += len(text)

    @property
    def is_full(self) -> bool:
        return self.length > limits.DOCUMENT_TEXT_LENGTH or len(self.references) > limits.LINKS_A_PAGE

    def text(self) -> str:
        return tidied("".join(self.pieces)[: limits.DOCUMENT_TEXT_LENGTH])

    def state(self) -> State:
        if self.failure:
            return self.failure
        has_text = any(map(tidied, self.pieces))
        if self.is_cut or self.is_full:
            return State.READ_IN_PART if has_text else State.ONLY_IMAGES if self.has_images else State.TOO_LARGE
        return State.READ if has_text else State.ONLY_IMAGES if self.has_images else State.EMPTY

    def links(self, base: str) -> list[Link]:
        return [_link(reference.strip(), tidied(anchor), base) for reference, anchor in self.references]


def tidied(text: str) -> str:
    return single_spaced(_UNSEEN.sub("", text))


def _link(reference: str, anchor: str, base: str) -> Link:
    # Authors type addresses without a scheme, and Acrobat and Word take those for the web's.
    url = absolute_url(f"http://{reference}" if reference.lower().startswith("www.") else reference, base)
    written = without_password(reference[: 2 * limits.URL_LENGTH])
    return link_to(url or written, DOCUMENT if url else INVALID, anchor or None)
