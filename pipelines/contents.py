"""From an answer's bytes to the fields of its row. Live and archived captures both come through here."""

from contextlib import suppress
from hashlib import sha256

from webcensus.pipelines.documents import is_document, read_document
from webcensus.store.rows import Capture, Kind
from webcensus.web import limits
from webcensus.web.codings import GZIP_MAGIC, unpacked
from webcensus.web.headers import is_whole_range
from webcensus.web.links import SITEMAP, Links, link_to
from webcensus.web.listings import read_ftp_listing, read_gopher_menu
from webcensus.web.media import BINARY, FTP_LISTING, GOPHER_MENU, HTML_TYPES, PAGE_TYPES, STYLE_SHEET, media_type_of
from webcensus.web.outcomes import Outcome
from webcensus.web.page import read_page
from webcensus.web.page_fields import PAGE_FIELDS, READER_VERSION
from webcensus.web.page_links import TooTangled
from webcensus.web.robots import has_records, rules_from
from webcensus.web.sitemaps import is_sitemap, read_sitemap
from webcensus.web.styles import read_sheet
from webcensus.web.walls import WALL, is_wall_body, is_wall_error, is_wall_head

_LISTING_READERS = {FTP_LISTING: read_ftp_listing, GOPHER_MENU: read_gopher_menu}


def note_headers(capture: Capture) -> None:
    for column, header in (("server", "server"), ("etag", "etag"), ("last_modified", "last-modified")):
        setattr(capture, column, capture.headers.get(header, "")[: limits.HEADER_LENGTH] or None)


def unpack(capture: Capture, sent: bytes) -> bytes:
    """The content, with codings undone and within its limit. Raises ValueError if it is damaged."""
    limit = capture.most_bytes
    content, cut = unpacked(sent, capture.headers.get("content-encoding", ""), limit)
    may_be_packed = capture.kind in (Kind.SITEMAP, Kind.SITEMAP_GUESS) or capture.may_be_a_sitemap_seed
    if may_be_packed and content.startswith(GZIP_MAGIC):
        content, inner_cut = unpacked(content, "gzip", limit)
        cut = cut or inner_cut
    if capture.status == 206 and not is_whole_range(capture.headers.get("content-range", "")):
        cut, capture.bytes = cut or Outcome.PARTIAL_BODY, None
    if cut is Outcome.UNPACKED_CAP or (cut and not capture.is_truncated):  # a cap of ours also cuts a coding short
        capture.outcome, capture.is_truncated = cut, True
    if not capture.is_truncated:
        capture.bytes = len(content)
    return content


def is_only_weighed(capture: Capture) -> bool:
    return capture.kind is Kind.RESOURCE and capture.media_type not in (*HTML_TYPES, STYLE_SHEET)


def read_content(capture: Capture, content: bytes) -> Capture:
    if capture.kind is Kind.ROBOTS:
        # Half a rule would be another rule.
        capture.body = (
            content[: max(content.rfind(b"\n"), content.rfind(b"\r")) + 1] if capture.is_truncated else content
        )
        capture.links = Links.of(link_to(url, SITEMAP) for url in rules_from(capture.body, capture.url).sitemaps)
        if not has_records(content):
            _note_what_stands_in(capture, content)
    elif capture.kind in (Kind.SITEMAP, Kind.SITEMAP_GUESS):
        capture.links = read_sitemap(content, capture.url)
        capture.kind = Kind.SITEMAP if capture.links else capture.kind
    elif capture.kind is Kind.INDEX:
        capture.content = content
    elif capture.kind is Kind.TIMEMAP:
        capture.body = content
    elif capture.kind is Kind.RESOURCE or capture.media_type == STYLE_SHEET:
        _read_resource(capture, content)
    elif capture.is_seed and is_sitemap(content):
        capture.links = read_sitemap(content, capture.url)
    else:
        capture.media_type = media_type_of(capture.media_type, content)
        if is_document(capture, content):
            read_document(capture, content)
            return capture
        if capture.media_type in _LISTING_READERS:
            capture.body, capture.links = content, _LISTING_READERS[capture.media_type](content, capture.url)
        elif capture.media_type in PAGE_TYPES and capture.status not in (204, 205):
            _read_page(capture, content)
    if capture.links.is_cut:
        capture.outcome, capture.is_truncated = Outcome.LINK_CAP, True
    return capture


def note_wall(capture: Capture, error_body: bytes = b"") -> None:
    """Once an answer has been read. A wall keeps its status and its body, but is no page and leads nowhere."""
    status = capture.status
    is_wall = is_wall_head(status, capture.headers, capture.redirect_to) or is_wall_body(status, capture)
    if error_body and capture.outcome is Outcome.ERROR_STATUS:
        with suppress(ValueError):
            coding = capture.headers.get("content-encoding", "")
            is_wall |= is_wall_error(
                unpacked(error_body[: limits.ERROR_BODY_BYTES], coding, limits.ERROR_BODY_BYTES)[0]
            )
    if is_wall:
        capture.outcome, capture.is_page, capture.is_revisit = Outcome.WALL, False, False
        capture.links, capture.redirect_to, capture.refresh_to, capture.body_hash = Links(), None, None, None


def _read_resource(capture: Capture, content: bytes) -> None:
    """Only HTML is kept, since it may be a wall or a soft 404 in the resource's place."""
    capture.content = content if capture.keeps_content else None
    if capture.media_type == STYLE_SHEET:
        capture.resources = read_sheet(content, capture.headers.get("content-type"), capture.url)
    elif capture.media_type in HTML_TYPES and media_type_of(None, content) != BINARY:
        _read_page(capture, content)


def _note_what_stands_in(capture: Capture, content: bytes) -> None:
    """For an answer to robots.txt that holds no rules, and may be a page."""
    media_type = media_type_of(capture.media_type, content)
    if media_type in PAGE_TYPES:
        with suppress(TooTangled):
            page = read_page(content, media_type, capture.url, capture.headers)
            if media_type in HTML_TYPES or (page.stand_in == WALL and not content.lstrip().startswith(b"#")):
                capture.stand_in, capture.words = page.stand_in, page.words


def _read_page(capture: Capture, content: bytes) -> None:
    try:
        page = read_page(
            content, capture.media_type or "", capture.url, capture.headers, is_rendered=capture.is_rendered
        )
    except TooTangled:
        capture.outcome = Outcome.PARSE_CAP
        return
    capture.is_page, capture.body, capture.reader_version = capture.kind is Kind.CONTENT, content, READER_VERSION
    capture.body_hash = sha256(content).hexdigest()[:32]
    for name in PAGE_FIELDS:
        setattr(capture, name, getattr(page, name))
