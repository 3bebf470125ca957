"""Read a page as a browser with scripts switched off would show it."""

import re
from collections.abc import Iterable, Mapping

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode, SelectolaxError
from w3lib.encoding import html_to_unicode

from webcensus.web import limits
from webcensus.web.elements import count_of_images, elements_of, part_words, visible_text
from webcensus.web.fragments import Fragments, fragment_links_of, ids_of
from webcensus.web.languages import detected_language
from webcensus.web.media import PLAIN_TEXT, declared_type
from webcensus.web.memory import growing_by_at_most
from webcensus.web.metadata import date_in, description_in, statements_in
from webcensus.web.page_fields import PageFields
from webcensus.web.page_links import TooTangled, links_of
from webcensus.web.page_resources import resources_of
from webcensus.web.relations import Attributes, relations_of
from webcensus.web.robots import PRODUCT_TOKEN, directives_in
from webcensus.web.routes import Routes, has_fragment_routes
from webcensus.web.shells import is_shell
from webcensus.web.urls import absolute_url, clipped
from webcensus.web.walls import note_stand_in
from webcensus.web.words import single_spaced, words_in
from webcensus.web.xhtml import XHTML, as_html

_DOCTYPE = re.compile(r"(?:\s|<!--.*?-->|<\?[^>]*>)*+<!doctype\s+html", re.I | re.S)
_REFRESH = re.compile(r"""\s*[\d.]+(?:\s*[;,]\s*|\s+)(?:url\s*=\s*)?(?:'([^']*)|"([^"]*)|(.*))""", re.I | re.S)


def read_page(
    body: bytes, media_type: str, url: str, headers: Mapping[str, str], *, is_rendered: bool = False
) -> PageFields:
    if media_type == PLAIN_TEXT:
        page = read_text(body, headers.get("content-type"), url)
    else:
        page = read_html(body, headers.get("content-type"), url, headers.get("link", ""), is_rendered=is_rendered)
    page.language = (page.language or headers.get("content-language", "").strip())[: limits.HEADER_LENGTH] or None
    page.detected_language = detected_language(page.text)
    refresh_to = _refresh_target(headers.get("refresh", ""), url) or page.refresh_to
    page.refresh_to = refresh_to if refresh_to != url else None
    _obey(headers.get("x-robots-tag", "").splitlines(), page)
    return page


def decoded(body: bytes, content_type: str | None, url: str) -> tuple[str, str]:
    """The encoding's name and the text."""
    if body[-5:].lower() == b"<meta":  # w3lib's scanner panics on a body that ends just here
        body += b" "
    return html_to_unicode(content_type, body, url=url)


def read_text(body: bytes, content_type: str | None, url: str) -> PageFields:
    charset, text = decoded(body, content_type, url)
    text = single_spaced(text)
    page = PageFields(charset=charset, text=text, words=words_in(text), images=0, scripts=0, forms=0)
    page.has_password_field = page.is_shell = page.has_fragment_routes = False
    note_stand_in(page, "")
    return page


def read_html(
    body: bytes, content_type: str | None, url: str, link_header: str = "", *, is_rendered: bool = False
) -> PageFields:
    charset, html = decoded(body, content_type, url)
    tree = _tree_of(as_html(html) if declared_type(content_type) == XHTML else html)
    elements = elements_of(tree)
    title = _title(tree, elements["title"])
    page = PageFields(
        charset=charset,
        title=title and title[: limits.TITLE_LENGTH],
        language=_language(tree),
        has_doctype=_DOCTYPE.match(html) is not None,
        images=count_of_images(elements),
        scripts=len(elements["script"]),
        forms=len(elements["form"]),
        has_password_field=any(_attribute(node, "type").lower() == "password" for node in elements["input"]),
    )
    base = _base(elements["base"], url)
    _read_meta_tags(elements["meta"], base, page)
    statements = statements_in(elements)
    page.description, page.modified_at = description_in(statements), date_in(statements)
    relations = [node.attributes for node in elements["relation"]]
    page.canonical_url = _canonical_url(relations, base, charset)
    page.relations = relations_of(relations, link_header, url, base, charset)
    page.resources = resources_of(tree, elements, relations, base, charset)
    part_words(elements)
    fragments: Fragments = {}
    page.links = links_of(elements["link"], base, charset, fragments, Routes(tree, url) if is_rendered else None)
    page.element_ids = ids_of(tree)
    page.fragment_links = fragment_links_of(fragments, url, page.element_ids)
    page.has_fragment_routes = has_fragment_routes(html, elements["link"], base)
    page.text = single_spaced(visible_text(tree, elements))
    page.words = words_in(f"{title} {page.text}" if title else page.text)
    page.is_shell = is_shell(tree, page)
    note_stand_in(page, html)
    return page


def _tree_of(html: str) -> LexborHTMLParser:
    try:
        with growing_by_at_most(min(limits.TREE_BYTES + limits.TREE_BYTES_A_BYTE * len(html), limits.PARSE_BYTES)):
            return LexborHTMLParser(html, options=LexborDocumentOptions.WO_EVENTS)
    except (SelectolaxError, MemoryError):  # any markup is valid, so only memory can fail
        raise TooTangled from None


def _refresh_target(content: str, base: str) -> str | None:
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


def _canonical_url(relations: Iterable[Attributes], base: str, charset: str) -> str | None:
    for each in relations:
        if "canonical" in (each.get("rel") or "").lower().split() and (reference := (each.get("href") or "").strip()):
            url = absolute_url(reference, base, charset)
            return url and clipped(url)
    return None


def _read_meta_tags(metas: list[LexborNode], base: str, page: PageFields) -> None:
    for node in metas:
        pragma = _attribute(node, "http-equiv").lower()
        if pragma == "refresh":
            page.refresh_to = page.refresh_to or _refresh_target(_attribute(node, "content"), base)
        elif pragma == "content-language":
            page.language = page.language or _attribute(node, "content") or None
        elif _attribute(node, "name").lower() in ("robots", PRODUCT_TOKEN):
            _obey([_attribute(node, "content")], page)
        elif _attribute(node, "name").lower() == "generator" and (name := single_spaced(_attribute(node, "content"))):
            page.generator = (f"{page.generator}\n{name}" if page.generator else name)[: limits.HEADER_LENGTH]


def _obey(robots_tags: list[str], page: PageFields) -> None:
    directives = directives_in(robots_tags)
    page.is_nofollow |= "nofollow" in directives
    page.is_noindex |= "noindex" in directives
