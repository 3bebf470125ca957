"""XHTML that is served as such, respelt so that an HTML parser builds the tree that an XML parser would."""

import re
from html import escape

XHTML = "application/xhtml+xml"

_VOID = "area|base|br|col|embed|frame|hr|img|input|link|meta|param|source|track|wbr"
_XML_ONLY = re.compile(
    rf"""<(?!(?:{_VOID})[\s/])([a-z][\w:-]*+)((?:[^<>"'/]|/(?!>)|"[^"<]*+"|'[^'<]*+')*+)/>"""
    r"|<!\[CDATA\[(.*?)(?:\]\]>|\Z)",
    re.S,
)


def as_html(xhtml: str) -> str:
    """To HTML, `<script/>` only opens an element, and a CDATA section is a comment."""
    return _XML_ONLY.sub(lambda found: f"<{found[1]}{found[2]}></{found[1]}>" if found[1] else escape(found[3]), xhtml)
