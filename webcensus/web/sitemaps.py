"""Sitemaps and their indexes, as XML or as plain text, and the RSS and Atom feeds that may stand in for them."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from html import unescape
from io import BytesIO
from urllib.parse import quote

from lxml import etree
from w3lib.encoding import html_body_declared_encoding, read_bom

from webcensus.web.links import MAPPED, SITEMAP, Links, link_to
from webcensus.web.media import READABLE_TYPES
from webcensus.web.urls import absolute_url, is_fetchable, path_of

# By an element's parent and its own name. An image's or a video's `loc` has another parent.
_KINDS = {("url", "loc"): MAPPED, ("sitemap", "loc"): SITEMAP}
_KINDS |= {(parent, "link"): MAPPED for parent in ("item", "entry", "url")}
_ROOT = re.compile(r"(?:\s|<\?.*?\?>|<!--.*?-->|<![^>]*>)*+<(?:\w+:)?(?:urlset|sitemapindex|rss|feed|RDF)[\s>/]", re.S)
_LINES_OF_URLS = re.compile(r"\s*(?:https?://\S+[ \t]*(?:[\r\n]\s*|$))++")
_USUAL_NAME = re.compile(r"sitemap|\.(?:xml|rss|atom)(?:\.gz)?(?:\?|$)", re.I)
_SNIFFED = 4096
# After any fault, libxml2 drops every later entity. So it is shown none: a private character stands for `&`.
_AMPERSAND = "\ue026"
_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|#\d{1,7}|#x[\da-fA-F]{1,6});")
_FORBIDDEN = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|<(?![a-zA-Z_/?!])")


def _percent_escaped(error: UnicodeError) -> tuple[str, int]:
    """A stray byte in a URL goes back to the server as it came."""
    assert isinstance(error, UnicodeDecodeError)
    return quote(error.object[error.start : error.end]), error.end


codecs.register_error("percent_escape", _percent_escaped)


def read_sitemap(body: bytes, url: str) -> Links:
    found = ((absolute_url(reference, url), kind) for reference, kind in entries_of(body))
    return Links.of(link_to(target, kind) for target, kind in found if target and is_fetchable(target))


def entries_of(body: bytes) -> Iterator[tuple[str, str]]:
    """Each URL as it is written, and whether it is `MAPPED` or another `SITEMAP`."""
    text = _decoded(body).lstrip()
    if text.startswith("<"):
        return _xml_entries(_FORBIDDEN.sub("", text).replace("&", _AMPERSAND).encode())
    return ((line, MAPPED) for line in text.splitlines() if absolute_url(line))


def is_xml_sitemap(body: bytes) -> bool:
    return _ROOT.match(_decoded(body[:_SNIFFED])) is not None


def is_sitemap(body: bytes) -> bool:
    """By its content alone. As plain text it holds nothing but URLs."""
    start = _decoded(body[:_SNIFFED])
    whole_lines = start.rpartition("\n")[0] if len(body) > _SNIFFED else start
    return bool(_ROOT.match(start) or _LINES_OF_URLS.fullmatch(whole_lines))


def has_a_sitemaps_name(url: str) -> bool:
    return _USUAL_NAME.search(path_of(url)) is not None


def may_be_a_sitemap(media_type: str | None, url: str) -> bool:
    """Of a file whose type alone would not get it read."""
    return media_type not in READABLE_TYPES and ((media_type or "").endswith("xml") or has_a_sitemaps_name(url))


def _decoded(body: bytes) -> str:
    encoding, mark = read_bom(body)
    encoding = encoding or html_body_declared_encoding(body[:100].partition(b">")[0] + b">") or "utf-8"
    is_misdeclared = not mark and encoding.startswith(("utf-16", "utf-32"))  # or we could not have read its name
    return body[len(mark or b"") :].decode("utf-8" if is_misdeclared else encoding, "percent_escape")


def _xml_entries(xml: bytes) -> Iterator[tuple[str, str]]:
    events = etree.iterparse(BytesIO(xml), encoding="utf-8", recover=True, resolve_entities=False, remove_comments=True)
    with suppress(etree.XMLSyntaxError):  # what stood before the damage is kept
        for _, element in events:
            parent = element.getparent()
            if parent is None:
                break
            kind = _KINDS.get((_name(parent), _name(element)))
            if kind and element.get("rel", "alternate") == "alternate":
                written = (element.get("href") or element.text or "").strip().replace(_AMPERSAND, "&")
                if written:
                    yield _ENTITY.sub(lambda entity: unescape(entity[0]), written), kind
            while element.getprevious() is not None:
                del parent[0]


def _name(element: etree._Element) -> str:
    return str(element.tag).rpartition("}")[2].rpartition(":")[2]
