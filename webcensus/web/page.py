"""Read a page as a browser with scripts switched off would show it."""

import re
from dataclasses import dataclass, field
from operator import itemgetter

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode
from w3lib.encoding import html_to_unicode

from webcensus.web import limits
from webcensus.web.links import INVALID, Link, link_to
from webcensus.web.robots import PRODUCT_TOKEN, directives_in
from webcensus.web.urls import absolute_url

_BLOCKS = frozenset(
    LexborHTMLParser("").create_node(name).tag_id
    for name in """
        address article aside blockquote br button caption center dd details dialog dir div dl dt fieldset
        figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr img input legend li listing main menu
        nav ol optgroup option p pre section select summary svg table td text textarea th tr ul xmp
    """.split()  # noqa: SIM905
)
_UNSEEN = "script, style, title, desc, metadata, iframe, noframes, noembed, datalist, rp, [hidden]"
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
    tokens = text.split()
    return Page(charset, " ".join(tokens), _count_words(tokens))


def read_html(body: bytes, content_type: str | None, url: str) -> Page:
    charset, html = decoded(body, content_type, url)
    tree = LexborHTMLParser(html, options=LexborDocumentOptions.WO_EVENTS)
    title = _title(tree)
    page = Page(
        charset=charset,
        text="",
        words=0,
        title=title,
        language=_language(tree),
        has_doctype=_DOCTYPE.match(html) is not None,
        images=len(tree.tags("img")),
        scripts=len(tree.tags("script")),
        forms=len(tree.tags("form")),
        has_password_field=any(_attribute(node, "type").lower() == "password" for node in tree.tags("input")),
    )
    base = _base(tree, url)
    _read_meta_tags(tree, base, page)
    page.links = _links(tree, base, charset)
    tokens = _visible_text(tree).split()
    page.text = " ".join(tokens)
    page.words = _count_words(tokens) + _count_words((title or "").split())
    return page


def refresh_target(content: str, base: str) -> str | None:
    """Where a `Refresh` header or meta tag sends the reader."""
    match = _REFRESH.match(content)
    reference = match and (match[1] or match[2] or match[3])
    return absolute_url(reference, base) if reference else None


def _count_words(tokens: list[str]) -> int:
    return sum(map(str.isalpha, map(itemgetter(0), tokens)))


def _attribute(node: LexborNode, name: str) -> str:
    return (node.attrs.get(name) or "").strip()


def _title(tree: LexborHTMLParser) -> str | None:
    titles = tree.tags("title")
    if titles and (parent := titles[0].parent) and parent.tag != "head":
        drawn = {node.mem_id for node in tree.css("svg title, math title")}
        titles = [node for node in titles if node.mem_id not in drawn]
    return " ".join(titles[0].text().split()) or None if titles else None


def _language(tree: LexborHTMLParser) -> str | None:
    root = tree.root
    return (_attribute(root, "lang") or _attribute(root, "xml:lang") or None) if root else None


def _base(tree: LexborHTMLParser, url: str) -> str:
    for node in tree.tags("base"):
        if "href" in node.attrs:
            base = absolute_url(_attribute(node, "href"), url)
            is_usable = base and len(base) <= limits.URL_LENGTH and not base.startswith(("data:", "javascript:"))
            return base if base and is_usable else url
    return url


def _read_meta_tags(tree: LexborHTMLParser, base: str, page: Page) -> None:
    for node in tree.tags("meta"):
        pragma = _attribute(node, "http-equiv").lower()
        if pragma == "refresh":
            page.refresh_to = page.refresh_to or refresh_target(_attribute(node, "content"), base)
        elif pragma == "content-language":
            page.language = page.language or _attribute(node, "content") or None
        elif _attribute(node, "name").lower() in ("robots", PRODUCT_TOKEN):
            page.directives |= directives_in([_attribute(node, "content")])


def _links(tree: LexborHTMLParser, base: str, charset: str) -> list[Link]:
    links = []
    resolved: dict[str, Link] = {}  # most of a page's links differ only in their fragment
    for node in tree.css("a[href], area[href], frame[src], iframe[src]")[: limits.LINKS_A_PAGE + 1]:
        element = node.tag or ""
        reference = node.attrs.get("src" if element.endswith("frame") else "href") or ""
        target, mark, _ = reference.partition("#")
        target += mark  # kept, so that a space before it stays in the URL
        link = resolved.get(target)
        if link is None:
            url = absolute_url(target, base, charset)
            link = resolved[target] = link_to(url, "") if url else link_to(reference.strip(), INVALID)
        anchor = " ".join(node.text().split()) if element == "a" else _attribute(node, "alt")
        links.append(Link(link.url, link.key, link.kind or element, anchor[: limits.ANCHOR_LENGTH] or None))
    return links


def _visible_text(tree: LexborHTMLParser) -> str:
    """Spoils the tree. Blocks part words; inline elements do not."""
    body = tree.body
    if body is None:
        return ""
    for node in reversed(body.css(_UNSEEN)):
        if node.tag != "body":  # a page that hides itself does so until a script shows it
            node.decompose(recursive=False)
    for node in [node for node in body.traverse() if node.tag_id in _BLOCKS]:
        node.insert_before(" ")
        node.insert_after(" ")
    return body.text()
