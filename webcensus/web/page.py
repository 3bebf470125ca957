"""Read a page as a browser with scripts switched off would show it."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from operator import itemgetter

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode
from w3lib.encoding import html_to_unicode

from webcensus.web import limits
from webcensus.web.links import INVALID, Link, link_to
from webcensus.web.robots import PRODUCT_TOKEN, directives_in
from webcensus.web.urls import absolute_url

_ROLES = {
    "block": """
        address article aside blockquote button center dd details dialog dir div dl dt fieldset figcaption figure
        footer form h1 h2 h3 h4 h5 h6 header hgroup legend li listing main menu nav ol optgroup option p pre section
        select summary svg table text textarea ul xmp
    """,
    # These part words at their start alone: they are empty, or only a cell or the table's end can follow them.
    "break": "br caption hr img input td th",
    "unseen": "script style title desc iframe noframes noembed datalist rp",
    "link": "a area frame iframe",
} | {name: name for name in ("title", "base", "meta", "img", "script", "form", "input")}
_ROLES_BY_TAG: dict[int, list[str]] = {}
_TAG_NAMES: dict[int, str] = {}
for _role, _names in _ROLES.items():
    for _name in _names.split():
        _ROLES_BY_TAG.setdefault(_tag := LexborHTMLParser("").create_node(_name).tag_id, []).append(_role)
        _TAG_NAMES[_tag] = _name
_RESOLVED_LINKS = 20_000

Elements = dict[str, list[LexborNode]]

_HAS_A_PATH = re.compile(r"[\w./][^:]*$|\w+://", re.ASCII)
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
    links: list[Link] = field(default_factory=list)


def decoded(body: bytes, content_type: str | None, url: str) -> tuple[str, str]:
    """The encoding's name and the text."""
    if body[-5:].lower() == b"<meta":  # w3lib's scanner panics on a body that ends just here
        body += b" "
    return html_to_unicode(content_type, body, url=url)


def read_text(body: bytes, content_type: str | None, url: str) -> Page:
    charset, text = decoded(body, content_type, url)
    return Page(charset, *_folded_and_counted(text))


def read_html(body: bytes, content_type: str | None, url: str) -> Page:
    charset, html = decoded(body, content_type, url)
    tree = LexborHTMLParser(html, options=LexborDocumentOptions.WO_EVENTS)
    elements = _elements(tree)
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
    page.links = _links(elements["link"], base, charset)
    page.text, page.words = _folded_and_counted(_visible_text(tree, elements))
    page.words += _folded_and_counted(title or "")[1]
    return page


def refresh_target(content: str, base: str) -> str | None:
    """Where a `Refresh` header or meta tag sends the reader."""
    match = _REFRESH.match(content)
    reference = match and (match[1] or match[2] or match[3])
    return absolute_url(reference, base) if reference else None


def _folded_and_counted(text: str) -> tuple[str, int]:
    """The tokens with one space between them, and how many begin with a letter."""
    tokens = text.split()
    return " ".join(tokens), sum(map(str.isalpha, map(itemgetter(0), tokens)))


def _attribute(node: LexborNode, name: str) -> str:
    return (node.attrs.get(name) or "").strip()


def _elements(tree: LexborHTMLParser) -> Elements:
    """By role, in document order. One walk costs less than a selector for each."""
    elements: Elements = {role: [] for role in _ROLES}
    for node in tree.root.traverse() if tree.root else ():
        if roles := _ROLES_BY_TAG.get(node.tag_id):
            for role in roles:
                elements[role].append(node)
    return elements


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


def _links(nodes: list[LexborNode], base: str, charset: str) -> list[Link]:
    links: list[Link] = []
    resolved: dict[str, Link] = {}  # most of a page's links differ only in their fragment
    folder = absolute_url(".", base) or base
    new, longest = tuple.__new__, limits.ANCHOR_LENGTH
    for node in nodes:
        element, attributes = _TAG_NAMES[node.tag_id], node.attributes
        name = "href" if element in ("a", "area") else "src"
        if name not in attributes:
            continue
        reference = attributes[name] or ""
        target = reference[: reference.find("#") + 1] or reference  # the `#` stays, or a space before it would go
        link = resolved.get(target)
        if link is None:
            link = resolved[target] = _link(target, base, folder, charset) or link_to(reference.strip(), INVALID)
        anchor = " ".join((node.text_lexbor() if element == "a" else attributes.get("alt") or "").split())
        links.append(new(Link, (link[0], link[1], link[2] or element, anchor[:longest] or None)))
        if len(links) > limits.LINKS_A_PAGE:
            break
    return links


def _link(target: str, base: str, folder: str, charset: str) -> Link | None:
    """A path leads to the same place from every page of a folder, and their menus repeat."""
    if _HAS_A_PATH.match(target) and len(target) + len(folder) < 500:
        return _remembered_link(target, folder, charset)
    return _resolved_link(target, base, charset)


def _resolved_link(target: str, base: str, charset: str) -> Link | None:
    url = absolute_url(target, base, charset)
    return link_to(url, "") if url else None


_remembered_link = lru_cache(_RESOLVED_LINKS)(_resolved_link)


def _visible_text(tree: LexborHTMLParser, elements: Elements) -> str:
    """Spoils the tree. Blocks part words; inline elements do not."""
    body = tree.body
    if body is None:
        return ""
    for node in elements["block"]:
        node.insert_before(b" ")
        node.insert_after(b" ")
    for node in elements["break"]:
        node.insert_before(b" ")
    # A body that hides itself does so only until a script shows it.
    hidden = [node for node in body.css("[hidden]") if node.tag != "body"]
    for node in {node.mem_id: node for node in (*elements["unseen"], *hidden)}.values():
        node.decompose(recursive=False)
    return body.text_lexbor()
