"""A page's text without its header, menus and footer."""

import re
from collections.abc import Mapping
from html import escape

from lxml import etree
from resiliparse.extract.html2text import extract_plain_text

from webcensus.web.elements import STREAMED_ID
from webcensus.web.limits import MIB
from webcensus.web.media import HTML_TYPES
from webcensus.web.xhtml import XHTML, as_html

BYTES_READ = 2 * MIB
CHARACTERS_KEPT = 200_000
ELEMENTS_READ = 50_000
DEPTH_KEPT = 40
DEPTH_READ = 1000
_CHUNK = 16_384
_ATTRIBUTE_LENGTH = 200

# A page is a list of links if the extractor leaves less than a sentence or two, and less than this share of it.
_LINK_LIST_CHARACTERS = 150
_LINK_LIST_SHARE = 0.25

_UNSEEN = re.compile("script|style|title|template|svg|iframe|noframes|noembed|select|datalist|textarea")
# Other elements become spans: HTML's rules for reopening `b`, `font` and their kin can multiply them by thousands.
_STRUCTURAL = re.compile(
    "a|address|article|aside|blockquote|br|button|caption|center|d[dlt]|details|div|fieldset|figcaption|figure|footer"
    "|form|h[1-6r]|header|hgroup|label|legend|li|main|nav|noscript|[ou]l|p|pre|section|summary|table|t[dhr]"
)
_TELLING_ATTRIBUTES = ("id", "class", "role", "href", "rel", "itemprop", "style", "hidden", "aria-hidden")
_BANNERS = (
    "header:not(article *, main *, section *, [role=main] *)",
    "[role=banner]",
    "#header",
    "#masthead",
    "#banner",
)


def main_text(body: bytes, media_type: str, charset: str) -> str:
    """Words parted by single spaces. Empty if the page has none."""
    try:
        text = body[:BYTES_READ].decode(charset, "replace").removeprefix("\ufeff")
    except (LookupError, ValueError):
        return ""
    if media_type in HTML_TYPES:
        text = _from_html(as_html(text) if media_type == XHTML else text)
    return " ".join(text[:CHARACTERS_KEPT].split())


def _from_html(html: str) -> str:
    markup = _tamed(html)
    text = _extracted(markup)
    if len(text) < _LINK_LIST_CHARACTERS:
        with_links = _extracted(markup.replace("<a ", "<span ").replace("</a>", "</span>"))
        if len(text) < _LINK_LIST_SHARE * len(with_links):
            return with_links
    return text


def _extracted(markup: str) -> str:
    return extract_plain_text(
        "<div>" * 8 + markup,  # near the top of a page it takes any list for a menu, so depth would change the text
        main_content=True,
        preserve_formatting=False,
        list_bullets=False,
        alt_texts=False,
        comments=False,
        skip_elements=_BANNERS,
    )


def _tamed(html: str) -> str:
    """resiliparse takes minutes over 100 kB of deep nesting or of attributes, so it gets a bounded copy."""
    copy = _BoundedCopy()
    parser = etree.HTMLParser(target=copy, encoding="utf-8")
    source = b"<html>" + html.encode(errors="replace").replace(b"\0", b"")
    for start in range(0, len(source), _CHUNK):
        parser.feed(source[start : start + _CHUNK])
        if copy.is_full:
            break
    return str(parser.close())


class _BoundedCopy:
    """An lxml parser target that writes shallow, plain markup: that of the main landmarks, if they hold any text."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._main_pieces: list[str] = []
        self._main_has_text = False
        self._end_tags: list[str] = []
        self._unseen_from: int | None = None
        self._main_from: int | None = None
        self._streamed_from: int | None = None  # it may belong in the main landmark
        self._depth = self._elements = self._characters = 0

    @property
    def is_full(self) -> bool:
        return self._elements > ELEMENTS_READ or self._characters > CHARACTERS_KEPT or len(self._end_tags) > DEPTH_READ

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._elements += 1
        if "hidden" in attributes and STREAMED_ID.fullmatch(attributes.get("id", "")):
            attributes, self._streamed_from = {}, self._streamed_from or len(self._end_tags)
        if self._unseen_from is None and (_UNSEEN.fullmatch(tag) or "hidden" in attributes) and tag != "body":
            self._unseen_from = len(self._end_tags)
        if self._unseen_from is not None or tag in ("html", "head", "body"):
            self._end_tags.append("")
            return
        if self._main_from is None and (tag == "main" or attributes.get("role") == "main"):
            self._main_from = len(self._end_tags)
        name = tag if _STRUCTURAL.fullmatch(tag) else "span"
        told = [
            f'{key}="{escape(attributes[key][:_ATTRIBUTE_LENGTH])}"' for key in _TELLING_ATTRIBUTES if key in attributes
        ]
        if name == "span" and not told:
            self._end_tags.append("")
        elif self._depth >= DEPTH_KEPT or name == "br":
            self._write("" if name in ("a", "span") else " ")
            self._end_tags.append("")
        else:
            self._write(f"<{name} {' '.join(told)}>")
            self._end_tags.append(f"</{name}>")
            self._depth += 1

    def end(self, _tag: str) -> None:
        if end_tag := self._end_tags.pop():
            self._write(end_tag)
            self._depth -= 1
        if self._unseen_from == len(self._end_tags):
            self._unseen_from = None
        if self._main_from == len(self._end_tags):
            self._main_from = None
        if self._streamed_from == len(self._end_tags):
            self._streamed_from = None

    def data(self, text: str) -> None:
        if self._unseen_from is not None:
            return
        if text.isspace():
            self._write(" ")
            return
        text = text[:CHARACTERS_KEPT]
        self._write(escape(text, quote=False))
        self._characters += len(text)
        self._main_has_text |= self._main_from is not None

    def close(self) -> str:
        return "".join(self._main_pieces if self._main_has_text else self._pieces)

    def _write(self, markup: str) -> None:
        self._pieces.append(markup)
        if self._main_from is not None or self._streamed_from is not None:
            self._main_pieces.append(markup)
