"""Signs that a page is drawn by scripts, so that its markup does not show what its readers see."""

import re
from collections.abc import Iterable

from selectolax.lexbor import LexborHTMLParser, LexborNode

from webcensus.web.page_fields import PageFields
from webcensus.web.urls import absolute_url, host_of
from webcensus.web.words import single_spaced, words_in

_FEW_WORDS, _FEW_LINKS = 10, 3
_NOTICE_WORDS, _MOST_WORDS = 40, 120
_ASKS_FOR_SCRIPTS = re.compile(
    r"(?:enable|turn on|activ\w+|habilit\w+|requires?|needs?|without)\W+(?:\w+\W+){0,2}javascript"
    r"|javascript\W+(?:\w+\W+){0,3}(?:required|enabled|disabled|turned o|aktivier|activ)",
    re.I,
)
_WAITS = re.compile(r"\b(?:loading|please wait|laden|lädt|chargement|cargando|caricamento|carregando|загрузка)\b", re.I)
# Where frameworks draw an application.
_MOUNT_ID = re.compile(r"_*(?:[a-z]+[-_])?(?:app|application|next|nuxt|gatsby|svelte|ui)|(?:app-|react-)?root", re.I)
_SHOWN_WITHOUT_WORDS = "img, iframe, video, audio, object, embed, input"
# `#/` and `#!` alone are links that lead nowhere, and `#/2` is a slide of the same document.
_ROUTE = re.compile(r"#(?:!/?|/)(?![\d/]*$)[\w%]")


def is_shell(tree: LexborHTMLParser, page: PageFields) -> bool:
    """Whether it has scripts and next to nothing else. Takes `noscript` out of a tree that holds only visible text."""
    if not page.scripts or page.refresh_to or (page.words or 0) > _MOST_WORDS or tree.body is None:
        return False
    for node in tree.body.css("noscript"):
        node.decompose(recursive=False)
    text = single_spaced(tree.body.text_lexbor())
    words, links = words_in(text), len(tree.css("a[href], area[href], frame[src]"))
    if links >= _FEW_LINKS:
        return False
    if words < _NOTICE_WORDS and _ASKS_FOR_SCRIPTS.search(text):
        return True
    if words >= _FEW_WORDS:
        return False
    is_blank = not (text or page.links or tree.css_first(_SHOWN_WITHOUT_WORDS))
    asks = not text and _ASKS_FOR_SCRIPTS.search(page.text or "")
    return bool(is_blank or asks or _WAITS.search(text) or any(map(_is_empty_mount, tree.body.traverse())))


def _is_empty_mount(node: LexborNode) -> bool:
    if not node.is_element_node or not ("-" in (node.tag or "") or _MOUNT_ID.fullmatch(node.id or "")):
        return False
    return not node.text_lexbor().strip()


def has_fragment_routes(html: str, links: Iterable[LexborNode], base: str) -> bool:
    """Whether it links to views of its own host that only a script can tell apart, such as `#/people`."""
    if not _ROUTE.search(html):
        return False
    references = ((node.attrs.get("href") or "").strip() for node in links)
    return any(host_of(absolute_url(each, base) or "") == host_of(base) for each in references if _ROUTE.search(each))
