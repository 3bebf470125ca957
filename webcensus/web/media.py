"""What kind of thing a body is."""

import re

HTML_TYPES = frozenset({"text/html", "application/xhtml+xml"})
PLAIN_TEXT = "text/plain"
STYLE_SHEET = "text/css"
FTP_LISTING = "text/ftp-dir-listing"
GOPHER_MENU = "application/gopher-menu"
BINARY = "application/octet-stream"
PAGE_TYPES = HTML_TYPES | {PLAIN_TEXT}
READABLE_TYPES = PAGE_TYPES | {FTP_LISTING, GOPHER_MENU}

_MEDIA_TYPE = re.compile(r"\s*([\w.+-]{1,100}/[\w.+-]{1,100})", re.ASCII)
# Both patterns follow the WHATWG MIME Sniffing standard.
_LOOKS_LIKE_HTML = re.compile(
    rb"\s*<(?:!doctype html|html|head|script|iframe|h1|div|font|table|a|style|title|b|body|br|p|!--)[\s>]",
    re.I,
)
_BINARY_BYTE = re.compile(rb"[\x00-\x08\x0b\x0e-\x1a\x1c-\x1f]")
SNIFFED_BYTES = 1445


def declared_type(content_type: str | None) -> str | None:
    match = _MEDIA_TYPE.match(content_type or "")
    declared = match[1].lower() if match else None
    return None if declared in ("unknown/unknown", "application/unknown") else declared


def media_type_of(declared: str | None, start: bytes) -> str | None:
    """The type that a browser would go by, given the first bytes of the content."""
    if declared not in (None, PLAIN_TEXT) or not start:
        return declared
    start = start[:SNIFFED_BYTES]
    if declared is None and _LOOKS_LIKE_HTML.match(start.removeprefix(b"\xef\xbb\xbf")):
        return "text/html"
    if start.startswith((b"\xff\xfe", b"\xfe\xff")):
        return PLAIN_TEXT
    is_binary = _BINARY_BYTE.search(start) or (declared is None and start.startswith((b"%PDF-", b"%!PS")))
    return BINARY if is_binary else PLAIN_TEXT
