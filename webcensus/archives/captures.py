"""An archive's record or an index's line, as the capture that a crawl would have made of it."""

import hashlib
import re
from base64 import b32encode
from contextlib import suppress
from datetime import datetime
from io import BytesIO

from warcio.bufferedreaders import ChunkedDataReader

from webcensus.archives.digests import computed_digest, digest_from, is_contradicted
from webcensus.archives.filters import Filters
from webcensus.archives.readers.indexes import Entry, entry_in
from webcensus.archives.readers.records import IndexLine, Record, Skip
from webcensus.archives.replayed import replayed
from webcensus.lists.dates import archived_moment, is_in_web_time
from webcensus.pipelines.contents import note_headers, note_wall
from webcensus.pipelines.documents import is_document, may_be_a_document, start_of
from webcensus.pipelines.isolation import IsolatedReader
from webcensus.pipelines.pronom import format_of
from webcensus.store.rows import Capture, Kind, now
from webcensus.web.codings import GZIP_MAGIC, unpacked
from webcensus.web.headers import HEAD_END, content_length, header_pairs, is_whole_range
from webcensus.web.kept_headers import kept_headers
from webcensus.web.media import BINARY, PAGE_TYPES, READABLE_TYPES, STYLE_SHEET, declared_type, media_type_of
from webcensus.web.outcomes import Outcome, is_settling, outcome_of
from webcensus.web.robots import is_robots_url
from webcensus.web.urls import DEFAULT_PORTS, absolute_url, clipped, is_fetchable

_STATUS_LINE = re.compile(rb"\s*(?:HTTP|ICY)\S* +(\d{3})", re.I)
_FIRST_CHUNK = re.compile(rb"[0-9a-fA-F]{1,8} *(?:;[^\r\n]{0,100})?\r\n")
_LAST_CHUNK = re.compile(rb"(?:^|\n)0+ *(?:[;\r]|$)")
_NEARLY = 0.98  # old servers miscount line ends
_SCHEME = re.compile(r"([a-z][a-z0-9+.-]*):", re.I)
_BOOKKEEPING_SCHEMES = {"dns", "whois", "metadata", "filedesc", "warcinfo", "urn", "software"}
_BOOKKEEPING_TYPES = {"warc/request", "warc/metadata", "warc/info", "warc-info", "application/warc-fields"}
_UNDECODED = re.compile("[\ud800-\udfff]")


class NoCapture(Exception):
    def __init__(self, reason: Skip, detail: str | None = None) -> None:
        self.reason, self.detail = reason, detail


def capture_of_record(record: Record, filters: Filters, reader: IsolatedReader) -> Capture:
    if replay := replayed(record):
        if not replay.record:
            raise NoCapture(Skip.BOOKKEEPING)
        record = replay.record
    fields = record.fields
    capture = begun(fields.get("warc-target-uri", ""), fields.get("warc-date", ""), filters)
    capture.detail = f"saved from the replay server {_escaped(replay.server[:100])}" if replay else None
    capture.is_revisit = fields["warc-type"].lower() == "revisit"
    capture.reads_documents = filters.reads_documents
    capture.address = _text(fields.get("warc-ip-address"))
    capture.record_id = record_id_in(fields.get("warc-record-id"))
    capture.payload_digest = digest_from(fields.get("warc-payload-digest"))
    _note_role(capture, fields.get("webcensus-role"))
    is_whole = len(record.block) == record.length
    if not capture.is_revisit:
        check_digest(record)
    payload = _read_head(record, capture)
    if capture.is_revisit or capture.outcome is Outcome.NOT_MODIFIED:
        _note_original(capture, fields)
    elif capture.outcome is Outcome.OK and (not record.has_body or _lacks_its_body(capture, payload, fields)):
        capture.is_indexed, capture.bytes = True, None
        _await_content(capture)
    elif capture.outcome is Outcome.OK:
        is_cut = not is_whole or "warc-truncated" in fields or "warc-segment-number" in fields
        _read_payload(capture, payload, record, reader, is_cut=is_cut or _is_partial(capture))
    if is_whole and record.has_body and not capture.payload_digest and not capture.is_revisit:
        capture.payload_digest = computed_digest(payload)
    return named(capture, payload)


def capture_of_line(line: IndexLine, filters: Filters) -> Capture:
    try:
        entry = entry_in(line.line, line.legend)
    except ValueError as error:
        raise NoCapture(Skip.DAMAGED, str(error)) from None
    return capture_of_entry(entry, filters)


def capture_of_entry(entry: Entry, filters: Filters) -> Capture:
    if entry.method not in (None, "GET", "HEAD"):
        raise NoCapture(Skip.OTHER_METHOD)
    if entry.media_type in _BOOKKEEPING_TYPES:
        raise NoCapture(Skip.BOOKKEEPING)
    capture = begun(entry.url, entry.date, filters)
    capture.is_indexed, capture.is_revisit = True, entry.media_type == "warc/revisit"
    capture.payload_digest = digest_from(entry.digest)
    note_place(capture, entry.file, entry.offset)
    capture.media_type = None if capture.is_revisit else declared_type(entry.media_type)
    if entry.status and entry.status != "0":  # without one it is a revisit, or a resource that was simply stored
        if not re.fullmatch(r"\d{3}", entry.status, re.ASCII):
            raise NoCapture(Skip.DAMAGED, "its status is no HTTP status")
        capture.status = int(entry.status)
        capture.outcome = outcome_of(capture.status, has_location=True)
    if capture.outcome is Outcome.REDIRECT and entry.redirect:
        target = absolute_url(_escaped(entry.redirect), capture.url)
        capture.redirect_to = target and clipped(target)
    _await_content(capture)
    return named(capture)


def begun(written_url: str, date: str, filters: Filters) -> Capture:
    if written_url.startswith("<"):  # WARC 1.0's grammar asked for brackets, and wget obliged
        written_url = written_url[1:].removesuffix(">")
    if (scheme := _SCHEME.match(written_url)) and scheme[1].lower() not in DEFAULT_PORTS:
        raise NoCapture(Skip.BOOKKEEPING if scheme[1].lower() in _BOOKKEEPING_SCHEMES else Skip.OTHER_SCHEME)
    url = absolute_url(_escaped(written_url))
    if not url or not is_fetchable(url):
        raise NoCapture(Skip.DAMAGED, "its URL is missing or not valid")
    captured_at = _moment(date)
    if not captured_at or not is_in_web_time(captured_at, now()):
        raise NoCapture(Skip.DAMAGED, "its date is missing, before 1990 or in the future")
    if reason := filters.reason_against(url, captured_at):
        raise NoCapture(reason)
    kind = Kind.ROBOTS if is_robots_url(url) else Kind.CONTENT
    return Capture(clipped(url), Outcome.OK, kind, captured_at, is_requested=True)


def check_digest(record: Record) -> None:
    if len(record.block) == record.length and is_contradicted(record.fields.get("warc-block-digest"), record.block):
        raise NoCapture(Skip.DAMAGED, "its content does not match its digest")


def note_place(capture: Capture, file: str | None, offset: str | None) -> None:
    """Where an index says that the record lies."""
    if file:
        capture.archive_file, capture.archive_offset = clipped(_escaped(file)), content_length(offset)


def _note_role(capture: Capture, role: str | None) -> None:
    """Our own WARCs say why a URL was asked for."""
    if role == "seed":
        capture.depth, capture.is_seed = 0, True
    elif role in (Kind.ROBOTS, Kind.SITEMAP, Kind.RESOURCE):
        capture.kind = Kind(role)


def _read_head(record: Record, capture: Capture) -> bytes:
    """Notes the status and the headers, and returns what follows them."""
    block, may_be_http = record.block, record.fields["warc-type"].lower() != "resource"
    if not block and may_be_http:
        if not capture.is_revisit:
            raise NoCapture(Skip.EMPTY)
        return block
    while may_be_http and (status := _STATUS_LINE.match(block)):
        end = HEAD_END.search(block, status.end())
        head, block = (block[: end.end()], block[end.end() :]) if end else (block, b"")
        is_interim = status[1].startswith(b"1") or b"connection established" in head[:50].lower()  # a proxy's
        if not (is_interim and _STATUS_LINE.match(block)):
            capture.note_head(int(status[1]), header_pairs(head))
            capture.response_headers = kept_headers(capture.headers)
            break
    else:  # FTP, Gopher and HTTP/0.9 send the content alone
        stored_as = record.fields.get("content-type", "")
        is_declared = not stored_as.startswith("application/http")
        capture.note_head(200, [(b"content-type", _escaped(stored_as).encode())] * is_declared)
    note_headers(capture)
    return block


def _read_payload(capture: Capture, payload: bytes, record: Record, reader: IsolatedReader, *, is_cut: bool) -> None:
    headers, unseen = capture.headers, record.length - len(record.block)
    if "chunked" in headers.get("transfer-encoding", "").lower():
        is_cut |= bool(_FIRST_CHUNK.match(payload)) and not _LAST_CHUNK.search(payload[-1000:])
        payload = ChunkedDataReader(BytesIO(payload)).read()  # leaves one that was stored without its marks as it is
    if "content-encoding" in headers and _is_unpacked(payload, headers["content-encoding"]):
        del headers["content-encoding"]  # browsers hand archivers the content unpacked, under its old headers
    elif "transfer-encoding" not in headers:
        is_cut |= len(payload) + unseen < _NEARLY * (content_length(headers.get("content-length")) or 0)
    is_text = capture.media_type in (*READABLE_TYPES, None) or capture.kind is not Kind.CONTENT
    if "content-encoding" not in headers:
        if capture.kind is Kind.CONTENT and is_text and media_type_of(capture.media_type, payload) == BINARY:
            capture.media_type, is_text = BINARY, False
        if not is_cut or (unseen and not capture.bytes and "warc-truncated" not in record.fields):
            capture.bytes = len(payload) + unseen
    is_file_to_read = not is_text and may_be_a_document(capture) and is_document(capture, start_of(capture, payload))
    # A page's weight needs what its style sheets name, and the size of what came packed.
    is_weighed = not is_cut and (capture.media_type == STYLE_SHEET or "content-encoding" in headers)
    if is_text or is_file_to_read or is_weighed or capture.may_be_a_sitemap_seed:
        limit = capture.most_bytes
        if is_cut or len(payload) > limit:
            capture.is_truncated = True
            capture.outcome = Outcome.TIME_CAP if record.fields.get("warc-truncated") == "time" else Outcome.BODY_CAP
            capture.bytes = None if capture.status == 206 else capture.bytes
        reader.read_into(capture, payload[:limit])
    _note_format(capture, payload, is_cut=is_cut)


def _note_format(capture: Capture, payload: bytes, *, is_cut: bool) -> None:
    """Now, because the bodies of images and the like are not kept."""
    with suppress(ValueError):  # its coding is damaged
        if coding := capture.headers.get("content-encoding"):
            payload = capture.body or unpacked(payload, coding, capture.most_bytes)[0]
        found = format_of(payload)
        if not (is_cut and found.pronom_id == "UNKNOWN"):  # many signatures need the end
            capture.pronom_id, capture.detected_type, capture.format_name, capture.format_version = found


def _lacks_its_body(capture: Capture, payload: bytes, fields: dict[str, str]) -> bool:
    """As the answer to a HEAD does."""
    length = content_length(capture.headers.get("content-length"))
    is_promised = bool(length) or "transfer-encoding" in capture.headers
    return is_promised and not payload and "warc-truncated" not in fields


def _is_unpacked(payload: bytes, coding: str) -> bool:
    if coding.lower() in ("gzip", "x-gzip"):
        return not payload.startswith(GZIP_MAGIC)
    media_type = media_type_of(None, payload)
    return media_type == "text/html" or (media_type != BINARY and len(payload) > 200)


def _is_partial(capture: Capture) -> bool:
    return capture.status == 206 and not is_whole_range(capture.headers.get("content-range", ""))


def _note_original(capture: Capture, fields: dict[str, str]) -> None:
    capture.bytes = None
    capture.refers_to_id = record_id_in(fields.get("warc-refers-to"))
    capture.refers_to_url = absolute_url(_escaped(fields.get("warc-refers-to-target-uri", "").strip("<>")))
    capture.refers_to_at = _moment(fields.get("warc-refers-to-date", ""))
    _await_content(capture)


def _await_content(capture: Capture) -> None:
    """For a row that tells of an answer without holding it. The build finds a revisit's original."""
    is_success = capture.outcome is Outcome.OK
    capture.is_page = is_success and capture.kind is Kind.CONTENT and capture.media_type in PAGE_TYPES
    capture.is_page &= capture.status not in (204, 205)
    if capture.outcome is Outcome.NOT_MODIFIED:
        capture.is_revisit, capture.payload_digest = True, None  # the digest may be that of the empty answer
    if capture.is_revisit and (is_success or capture.outcome is Outcome.NOT_MODIFIED):  # nothing is lacking from a 404
        capture.outcome = Outcome.UNRESOLVED_REVISIT


def named(capture: Capture, payload: bytes = b"") -> Capture:
    """The id follows from the capture, so that a second copy of it, in any file or format, is dropped."""
    note_wall(capture, payload)
    capture.is_settled = is_settling(capture.outcome, capture.status)
    identity = f"{capture.url} {capture.fetched_at:%Y%m%d%H%M%S} {capture.status} {capture.payload_digest}"
    capture.capture_id = b32encode(hashlib.sha256(identity.encode()).digest()[:15]).decode().lower()
    return capture


def _moment(text: str) -> datetime | None:
    with suppress(ValueError, OverflowError):
        return archived_moment(text)
    return None


def _escaped(text: str) -> str:
    """Bytes that are no UTF-8 were sent as they stand."""
    return text if text.isascii() else _UNDECODED.sub(lambda byte: f"%{ord(byte[0]) & 0xFF:02X}", text)


def record_id_in(value: str | None) -> str | None:
    return _text(value and value.strip("<> "))


def _text(value: str | None) -> str | None:
    return _escaped(value[:200]) if value and value != "-" else None
