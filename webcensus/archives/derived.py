"""Captures from the files that are derived from a WARC: a WAT has their headers and links, and a WET their text.

Neither holds the body, so both count as an index's rows do wherever a figure needs one.
"""

import json
import re
from html import escape, unescape
from typing import Any

from webcensus.archives.captures import (
    NoCapture,
    begun,
    capture_of_record,
    check_digest,
    named,
    note_place,
    record_id_in,
)
from webcensus.archives.filters import Filters
from webcensus.archives.readers.records import Record, Skip
from webcensus.archives.replayed import replayed
from webcensus.pipelines.isolation import IsolatedReader
from webcensus.store.rows import Capture, Kind
from webcensus.web import limits
from webcensus.web.documents.contents import DOCUMENT
from webcensus.web.headers import content_length
from webcensus.web.languages import detected_language
from webcensus.web.links import LISTED, Link, Links
from webcensus.web.media import PLAIN_TEXT
from webcensus.web.outcomes import Outcome
from webcensus.web.page import read_page
from webcensus.web.page_links import TooTangled, anchor_from, invalid_link, link_from, says_nofollow
from webcensus.web.urls import absolute_url
from webcensus.web.words import single_spaced, words_in

WAT_PATHS = {"a": "A@/href", "area": "AREA@/href", "frame": "FRAME@/src", "iframe": "IFRAME@/src"}
WAT_PATHS |= {LISTED: "LISTED@/href", DOCUMENT: "DOCUMENT@/href"}  # our own, for listings and for PDF and Office files
_KINDS = {path: kind for kind, path in WAT_PATHS.items()}
_IN_THE_HEAD = (
    "title", "language", "description", "modified_at", "is_nofollow", "is_noindex", "canonical_url", "generator",
    "refresh_to", "relations",
)  # fmt: skip
_ARC_NAMES = {"Target-URI": "warc-target-uri", "Date": "warc-date", "IP-Address": "warc-ip-address"}
_ARC_NAMES |= {"Content-Type": "content-type"}
_ATTRIBUTES = {"name", "property", "itemprop", "http-equiv", "content", "rel", "type", "hreflang"}
_AS_WRITTEN = {"content-type": "text/html; charset=utf-8"}
_MOST_TAGS = 2000
_ENTITY = re.compile(r"&#?\w{1,32};")
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")

Json = dict[str, Any]


def capture_of_wet(record: Record, filters: Filters) -> Capture:
    """It does not say what status or type the answer had."""
    capture = begun(record.fields.get("warc-target-uri", ""), record.fields.get("warc-date", ""), filters)
    check_digest(record)
    capture.is_indexed, capture.derivation, capture.is_page = True, "wet", capture.kind is Kind.CONTENT
    capture.record_id = record_id_in(record.fields.get("warc-refers-to"))
    capture.text = single_spaced(record.block[: limits.BODY_BYTES].decode(errors="replace").replace("\0", ""))
    capture.words, capture.detected_language = words_in(capture.text), detected_language(capture.text)
    return named(capture)


def capture_of_wat(record: Record, filters: Filters, reader: IsolatedReader) -> Capture:
    check_digest(record)
    try:
        return _described(json.loads(record.block.decode(errors="replace")), filters, reader)
    except (ValueError, RecursionError, KeyError, TypeError, AttributeError):
        raise NoCapture(Skip.DAMAGED, "its JSON is damaged, or is not laid out as a WAT's") from None


def _described(summary: Json, filters: Filters, reader: IsolatedReader) -> Capture:
    envelope, container = summary["Envelope"], summary.get("Container", {})
    payload = envelope.get("Payload-Metadata", {})
    answer = payload.get("HTTP-Response-Metadata", {})
    original = _original(envelope, answer)
    capture = capture_of_record(original, filters, reader)
    note_place(capture, _text(container.get("Filename")), _text(container.get("Offset")))
    if capture.outcome is not Outcome.OK or capture.is_revisit:
        return capture
    capture.is_truncated = "warc-truncated" in original.fields
    if not capture.is_truncated and not {"content-encoding", "transfer-encoding"} & capture.headers.keys():
        capture.bytes = content_length(_text(answer.get("Entity-Length")))
    html = answer.get("HTML-Metadata", payload.get("HTML-Metadata", {} if capture.media_type == PLAIN_TEXT else None))
    if html is not None and capture.kind is Kind.CONTENT and not replayed(original):  # whose links are rewritten
        capture.derivation, capture.is_page = "wat", capture.is_page or capture.media_type is None
        # Before the format was given with its version, character references were left as they stood.
        _note_html(capture, html if "/" in envelope.get("Format", "/") else _unescaped(html))
    return capture


def _original(envelope: Json, answer: Json) -> Record:
    """The record that is described, as far as the end of its HTTP headers."""
    if arc := envelope.get("ARC-Header-Metadata"):
        fields = {ours: _text(arc.get(theirs)) for theirs, ours in _ARC_NAMES.items()}
    else:
        fields = {name.lower(): _text(value) for name, value in envelope["WARC-Header-Metadata"].items()}
    kind = fields.setdefault("warc-type", "response").lower()
    if kind not in ("response", "resource", "revisit"):
        raise NoCapture(Skip.BOOKKEEPING if kind in ("warcinfo", "metadata", "request") else Skip.DERIVED)
    fields.pop("warc-block-digest", None)
    if kind != "revisit":
        fields.setdefault("warc-payload-digest", _text(answer.get("Entity-Digest")))
    status = _text(answer.get("Response-Message", {}).get("Status"))
    if not status:
        return Record(0, fields | {"warc-type": "resource"} if kind == "response" else fields, b"", 0, has_body=False)
    lines = [
        " ".join(f"{name}: {_text(each)}".splitlines())
        for name, value in answer.get("Headers", {}).items()
        for each in (value if isinstance(value, list) else [value])
    ]
    head = "\r\n".join([f"HTTP/1.1 {status}", *lines, "", ""]).encode(errors="replace")
    return Record(0, fields, head, len(head), has_body=False)


def _note_html(capture: Capture, html: Json) -> None:
    head = html.get("Head", {})
    try:
        page = read_page(_markup_of(head).encode(), "text/html", capture.url, capture.headers | _AS_WRITTEN)
    except TooTangled:
        capture.outcome, capture.is_page = Outcome.PARSE_CAP, False
        return
    for name in _IN_THE_HEAD:
        setattr(capture, name, getattr(page, name))
    base = absolute_url(_text(head.get("Base")), capture.url) or capture.url
    base = base if len(base) <= limits.URL_LENGTH else capture.url
    folder = absolute_url(".", base) or base
    links = (each for each in html.get("Links", ()) if each.get("path") in _KINDS and "url" in each)
    capture.links = Links.of(_link(each, base, folder) for each in links)


def _markup_of(head: Json) -> str:
    """So that the reader of all pages says what its tags mean."""
    metas, relations = head.get("Metas", [])[:_MOST_TAGS], head.get("Link", [])[:_MOST_TAGS]
    language = next((meta.get("content") for meta in metas if meta.get("name") == "HTML@/lang"), "")
    tags = [f'<html lang="{escape(_text(language))}"><title>{escape(_text(head.get("Title")))}</title>']
    tags += [_tag("base", {"url": head["Base"]})] if "Base" in head else []
    return "".join([*tags, *(_tag("meta", each) for each in metas), *(_tag("link", each) for each in relations)])


def _tag(name: str, attributes: Json) -> str:
    kept = {key: value for key, value in attributes.items() if key in _ATTRIBUTES}
    kept |= {"href": attributes["url"]} if "url" in attributes else {}
    return f"<{name}" + "".join(f' {key}="{escape(_text(value))}"' for key, value in kept.items()) + ">"


def _link(found: Json, base: str, folder: str) -> Link:
    reference, kind = _text(found["url"]), _KINDS[found["path"]]
    link = link_from(reference, base, folder, "utf-8") or invalid_link(reference)
    anchor = anchor_from(_text(found.get("text" if kind in ("a", LISTED, DOCUMENT) else "alt")))
    return Link(link.url, link.key, link.kind or kind, anchor, says_nofollow(_text(found.get("rel"))))


def _unescaped(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _unescaped(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return list(map(_unescaped, value))
    return _ENTITY.sub(lambda entity: unescape(entity[0]), value) if isinstance(value, str) else value


def _text(value: object) -> str:
    """JSON can spell half a surrogate pair, which nothing can store."""
    return "" if value is None else _NOT_TEXT.sub("\ufffd", str(value))
