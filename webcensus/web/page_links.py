"""Where the links of an HTML page lead."""

import re
import time
from collections.abc import Iterable
from functools import lru_cache

from selectolax.lexbor import LexborNode

from webcensus.web import limits
from webcensus.web.elements import ANCHOR_TAG
from webcensus.web.fragments import Fragments
from webcensus.web.links import INVALID, Link, Links, link_to
from webcensus.web.routes import Routes
from webcensus.web.typed import without_password
from webcensus.web.urls import absolute_url

_HAS_A_PATH = re.compile(r"[\w./][^:]*$|\w+://", re.ASCII)
_NOFOLLOW = re.compile(r"\bnofollow\b", re.I).search
_MASKED_EMAIL = "/cdn-cgi/l/email-protection"  # Cloudflare's script turns these back into addresses
_REMEMBERED = 20_000
_LONGEST_REMEMBERED = 500
_SECONDS, _SECONDS_A_LINK = 1.0, 0.0001  # some twenty times what a link needs


class TooTangled(Exception):
    """The page takes too much time or memory, as when thousands of links lie inside each other."""


def links_of(
    nodes: Iterable[LexborNode], base: str, charset: str, fragments: Fragments, routes: Routes | None = None
) -> Links:
    """Those that have a fragment are also noted in `fragments`."""
    links, began = Links(), time.thread_time()
    urls, keys, kinds, anchors = links.urls, links.keys, links.kinds, links.anchors
    resolved: dict[str, Link] = {}  # most of a page's links differ only in their fragment
    folder, most = absolute_url(".", base) or base, limits.LINKS_A_PAGE
    room = limits.LINK_BYTES
    for node in nodes:
        attributes, element = node.attributes, "a" if node.tag_id == ANCHOR_TAG else node.tag or ""
        name = "href" if element in ("a", "area") else "src"
        if name not in attributes:
            continue
        if len(urls) == most or room < 0:
            links.is_cut = True
            break
        if len(urls) % 64 == 63 and time.thread_time() - began > _SECONDS + _SECONDS_A_LINK * len(urls):
            raise TooTangled
        anchor = node.text_lexbor() if element == "a" else attributes.get("alt") or ""
        target = reference = attributes[name] or ""
        fragment = ""
        if "#" in reference:
            target, _, fragment = reference.partition("#")
            target += "#"  # or a space before it would go
        link = resolved.get(target)
        if link is None:
            link = resolved[target] = link_from(target, base, folder, charset) or invalid_link(reference)
        if fragment and routes and not link[2] and (route := routes.of(fragment, link[0])):
            link = link_to(link[0] + route, "")
        elif fragment and not link[2]:
            fragments[link[0], fragment] = node
        room -= len(link[0]) * (2 if link[1] else 1)
        urls.append(link[0])
        keys.append(link[1])
        kinds.append(link[2] or element)
        anchors.append(anchor_from(anchor))
        links.nofollows.append("rel" in attributes and says_nofollow(attributes["rel"] or ""))
    return links


def anchor_from(text: str) -> str | None:
    return " ".join(text.split())[: limits.ANCHOR_LENGTH] or None


def says_nofollow(rel: str) -> bool:
    return _NOFOLLOW(rel) is not None


def link_from(target: str, base: str, folder: str, charset: str) -> Link | None:
    """Without a kind. A path leads to the same place from every page of a folder, and their menus repeat."""
    is_shared = len(target) + len(folder) < _LONGEST_REMEMBERED
    return (_link_from_folder(target, folder, charset) if is_shared else None) or _link(target, base, charset)


@lru_cache(_REMEMBERED)
def _link_from_folder(target: str, folder: str, charset: str) -> Link | None:
    return _link(target, folder, charset) if _HAS_A_PATH.match(target) else None


def _link(target: str, base: str, charset: str) -> Link | None:
    url = absolute_url(target, base, charset)
    if url and url.endswith(_MASKED_EMAIL):
        url = "mailto:"  # the address stays masked, as its owner wants
    return link_to(url, "") if url else None


def invalid_link(reference: str) -> Link:
    return link_to(without_password(reference.strip()[: 2 * limits.URL_LENGTH]), INVALID)
