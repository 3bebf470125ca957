"""From a PDF or an Office file to the fields of its row. Its text and links are kept, and its bytes are not."""

from contextlib import suppress

from webcensus.store.rows import Capture, Kind
from webcensus.web import limits
from webcensus.web.codings import unpacked
from webcensus.web.documents.contents import State, tidied
from webcensus.web.documents.formats import (
    COMPOUND_MAGIC,
    DECLARED,
    TELLING_BYTES,
    ZIP_MAGIC,
    Format,
    is_pdf,
    looks_like_a_document,
    may_hide_a_document,
    named_format,
)
from webcensus.web.languages import detected_language
from webcensus.web.links import Links
from webcensus.web.media import BINARY, READABLE_TYPES, SNIFFED_BYTES, media_type_of
from webcensus.web.outcomes import Outcome
from webcensus.web.robots import directives_in
from webcensus.web.words import words_in


def may_be_a_document(capture: Capture) -> bool:
    """By the head of an answer whose type is no text."""
    is_wanted = capture.reads_documents and capture.kind is Kind.CONTENT
    return is_wanted and may_hide_a_document(capture.media_type or "", _named(capture))


def is_document(capture: Capture, start: bytes) -> bool:
    """By the first bytes of its content."""
    if capture.kind is not Kind.CONTENT or capture.status in (204, 205):
        return False
    return capture.media_type in DECLARED or looks_like_a_document(start, _named(capture) if _is_boxed(start) else None)


def needs_reading(capture: Capture, content: bytes) -> bool:
    return capture.reads_documents and not capture.is_truncated and is_document(capture, content)


def is_worth_receiving(capture: Capture, sent: bytes) -> bool:
    """By the first bytes as they were sent, of a body that is wanted only as text or as a document."""
    is_packed = "content-encoding" in capture.headers
    if is_packed and capture.media_type in (*READABLE_TYPES, None):  # most pages, which are not unpacked twice
        return True
    start = start_of(capture, sent) if is_packed else sent
    if media_type_of(capture.media_type, start) == BINARY:
        capture.media_type = BINARY
    if is_document(capture, start):
        if capture.reads_documents and (capture.bytes or 0) <= capture.most_bytes:
            return True
        note_unread(capture, start, State.TOO_LARGE if capture.reads_documents else None)
        return False
    # Some codings give nothing until much has come. Then only the file's name speaks for it.
    is_undecided = len(start) < TELLING_BYTES and (len(sent) < SNIFFED_BYTES or _named(capture) is not None)
    return capture.media_type in (*READABLE_TYPES, None) or (is_undecided and may_be_a_document(capture))


def start_of(capture: Capture, sent: bytes) -> bytes:
    """As much of the content's start as its first bytes unpack to."""
    with suppress(ValueError):
        return unpacked(sent, capture.headers.get("content-encoding", ""), SNIFFED_BYTES)[0]
    return b""


def note_unread(capture: Capture, start: bytes, state: State | None) -> None:
    """The server did answer, so a link to it is sound, and its site's pages may all have been read."""
    capture.document_format = _expected(capture, start)
    capture.document_state = state if capture.document_format else None
    capture.outcome = Outcome.OK


def read_document(capture: Capture, content: bytes) -> None:
    """It may hang or crash: `isolation.py` calls it in a process of its own."""
    if not needs_reading(capture, content):
        is_large = max(len(content), capture.bytes or 0) >= capture.most_bytes
        state = State.TOO_LARGE if is_large else State.CUT_SHORT if content else None
        note_unread(capture, content, state if capture.reads_documents else None)
        return
    # Most runs meet no document, and need not load the readers.
    from webcensus.web.documents.office import read_office
    from webcensus.web.documents.pdf import read_pdf

    expected = _expected(capture, content)
    is_office = _is_boxed(content) or expected is not Format.PDF
    found = read_office(content, expected) if is_office else read_pdf(content)
    state = found.state()
    if found.format is None or (state is State.OTHER_FORMAT and capture.media_type not in DECLARED):
        return
    capture.document_format, capture.document_state = found.format, state
    if not found.failure:
        capture.title = tidied(found.title or "")[: limits.TITLE_LENGTH] or None
        capture.text, capture.links = found.text(), Links.of(found.links(capture.url))
        capture.words = words_in(f"{capture.title} {capture.text}" if capture.title else capture.text)
        capture.detected_language = detected_language(capture.text)
        capture.page_count, capture.is_tagged = found.page_count, found.is_tagged
        capture.document_state = State.READ_IN_PART if capture.links.is_cut else state
    directives = directives_in(capture.headers.get("x-robots-tag", "").splitlines())
    capture.is_nofollow, capture.is_noindex = "nofollow" in directives, "noindex" in directives


def _is_boxed(start: bytes) -> bool:
    return start.startswith((ZIP_MAGIC, COMPOUND_MAGIC))


def _named(capture: Capture) -> Format | None:
    return named_format(capture.url, capture.headers.get("content-disposition", ""))


def _expected(capture: Capture, start: bytes) -> Format | None:
    return Format.PDF if is_pdf(start) else DECLARED.get(capture.media_type or "") or _named(capture)
