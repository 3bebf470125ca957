"""Read a page as a browser with scripts switched off would show it."""

import re
from dataclasses import dataclass, field

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode
from w3lib.encoding import html_to_unicode

from webcensus.web import limits
from webcensus.web.elements import elements_of, part_words, visible_text
from webcensus.web.links import Links
from webcensus.web.page_links import links_of
from webcensus.web.robots import PRODUCT_TOKEN, directives_in
from webcensus.web.urls import absolute_url, clipped
from webcensus.web.words import single_spaced, words_in

_DOCTYPE = re.compile(r"(?:\s|<!--.*?-->|<\?[^>]*>)*+<!doctype\s+html", re.I | re.S)
_REFRESH = re.compile(r"""\s*[\d.]+(?:\s*[;,]\s*|\s+)(?:url\s*=\s*)?(?:'([^']*)|"([^"]*)|(.*))""", re.I | re.S)


@dataclass(slots=True)
class Page:
    charset: str
    text: str
    words: int
    title: str | None = None
    language: str | None = None
    has_doctype: bool | None = None
    images: int = 0
    scripts: int = 0
    forms: int = 0
    has_password_field: bool = False
    refresh_to: str | None = None
    directives: set[str] = field(default_factory=set)
    links: Links = field(default_factory=Links)


def decoded(body: bytes, content_type: str | None, url: str) -> tuple[str, str]:
    """The encoding's name and the text."""
    if body[-5:].lower() == b"<meta":  # w3lib's scanner panics on a body that ends just here
        body += b" "
    return html_to_unicode(content_type, body, url=url)


def read_text(body: bytes, content_type: str | None, url: str) -> Page:
    charset, text = decoded(body, content_type, url)
    text = single_spaced(text)
    return Page(charset, text, words_in(text))


def read_html(body: bytes, content_type: str | None, url: str) -> Page:
    charset, html = decoded(body, content_type, url)
    tree = LexborHTMLParser(html, options=LexborDocumentOptions.WO_EVENTS)
    elements = elements_of(tree)
    title = _title(tree, elements["title"])
    page = Page(
        charset=charset,
        text="",
        words=0,
        title=title,
        language=_language(tree),
        has_doctype=_DOCTYPE.match(html) is not None,
        images=len(elements["img"]),
        scripts=len(elements["script"]),
        forms=len(elements["form"]),
        has_password_field=any(_attribute(node, "type").lower() == "password" for node in elements["input"]),
    )
    base = _base(elements["base"], url)
    _read_meta_tags(elements["meta"], base, page)
    part_words(elements)
    page.links = links_of(elements["link"], base, charset)
    page.text = single_spaced(visible_text(tree, elements))
    page.words = words_in(f"{title} {page.text}" if title else page.text)
    return page


def refresh_target(content: str, base: str) -> str | None:
    """Where a `Refresh` header or meta tag sends the reader."""
    match = _REFRESH.match(content)
    reference = match and (match[1] or match[2] or match[3])
    target = absolute_url(reference, base) if reference else None
    return target and clipped(target)


def _attribute(node: LexborNode, name: str) -> str:
    return (node.attrs.get(name) or "").strip()


def _title(tree: LexborHTMLParser, titles: list[LexborNode]) -> str | None:
    if titles and (parent := titles[0].parent) and parent.tag != "head":
        drawn = {node.mem_id for node in tree.css("svg title, math title")}
        titles = [node for node in titles if node.mem_id not in drawn]
    return " ".join(titles[0].text().split()) or None if titles else None


def _language(tree: LexborHTMLParser) -> str | None:
    root = tree.root
    return (_attribute(root, "lang") or _attribute(root, "xml:lang") or None) if root else None


def _base(bases: list[LexborNode], url: str) -> str:
    for node in bases:
        if "href" in node.attrs:
            base = absolute_url(_attribute(node, "href"), url)
            is_usable = base and len(base) <= limits.URL_LENGTH and not base.startswith(("data:", "javascript:"))
            return base if base and is_usable else url
    return url


def _read_meta_tags(metas: list[LexborNode], base: str, page: Page) -> None:
    for node in metas:
        pragma = _attribute(node, "http-equiv").lower()
        if pragma == "refresh":
            page.refresh_to = page.refresh_to or refresh_target(_attribute(node, "content"), base)
        elif pragma == "content-language":
            page.language = page.language or _attribute(node, "content") or None
        elif _attribute(node, "name").lower() in ("robots", PRODUCT_TOKEN):
            page.directives |= directives_in([_attribute(node, "content")])
