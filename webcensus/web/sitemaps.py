"""Sitemaps and their indexes, as XML or as plain text."""

from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO

from lxml import etree

from webcensus.web.links import MAPPED, SITEMAP, Links, link_to
from webcensus.web.urls import absolute_url, is_fetchable

_KINDS = {"url": MAPPED, "sitemap": SITEMAP}


def read_sitemap(body: bytes, url: str) -> Links:
    body = body.removeprefix(b"\xef\xbb\xbf").lstrip()
    if body.startswith((b"<", b"\xff\xfe", b"\xfe\xff")):
        found = ((absolute_url(text, url), kind) for text, kind in _locations(body))
    else:
        found = ((absolute_url(line.decode(errors="replace")), MAPPED) for line in BytesIO(body))
    return Links.of(link_to(target, kind) for target, kind in found if target and is_fetchable(target))


def _locations(xml: bytes) -> Iterator[tuple[str, str]]:
    events = etree.iterparse(BytesIO(xml), recover=True, resolve_entities=False, remove_comments=True)
    with suppress(etree.XMLSyntaxError):  # what stood before the damage is kept
        for _, element in events:
            parent = element.getparent()
            if parent is None:
                break
            # An image's or a video's `loc` has another parent.
            if _name(element) == "loc" and element.text and (kind := _KINDS.get(_name(parent))):
                yield element.text.strip(), kind
            while element.getprevious() is not None:
                del parent[0]


def _name(element: etree._Element) -> str:
    return str(element.tag).rpartition("}")[2].rpartition(":")[2]
