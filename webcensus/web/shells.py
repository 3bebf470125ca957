"""Signs that a page is drawn by scripts, so that its markup does not show what its readers see."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from webcensus.web.media import HTML_TYPES
from webcensus.web.page_fields import PageFields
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


def wants_rendering(mode: str, url: str, page: PageFields) -> bool:
    """Whether `--render MODE` is for this HTML page, as it was served."""
    return mode == "all" or (mode == "shells" and bool(page.is_shell or page.has_fragment_routes or "#" in url))


# `is_shell` is NULL for a page of format 1 that no build has read again.
MACROS = {
    "wants_rendering(mode, url, media_type, is_shell, has_fragment_routes, scripts, words)": f"""
        list_contains({sorted(HTML_TYPES)}, media_type) and (mode = 'all' or (mode = 'shells' and (
            coalesce(is_shell, scripts > 0 and words <= {_MOST_WORDS}) or has_fragment_routes or contains(url, '#')
        ))) is true
    """
}
