"""Routes in a fragment, such as `#/people`: views of one document that only its scripts can tell apart.

A URL keeps its fragment only if that is a route, and a rendered page of the same host linked to it.
"""

import re
from collections.abc import Iterable
from functools import cached_property
from urllib.parse import unquote

from ada_url import join_url
from selectolax.lexbor import LexborHTMLParser, LexborNode

from webcensus.web.urls import absolute_url, host_of

# `#/` and `#!` alone are links that lead nowhere, and `#/2` is a slide of the same document.
_ROUTE = re.compile(r"#(?:!/?|/)(?![\d/]*$)[\w%]")
_PLACE = re.compile(r"\?(?:id|anchor)=(?!\d+$)([^&]+)$")


def has_fragment_routes(html: str, links: Iterable[LexborNode], base: str) -> bool:
    """Whether it links to a route of its own host."""
    if not _ROUTE.search(html):
        return False
    references = ((node.attrs.get("href") or "").strip() for node in links)
    return any(host_of(absolute_url(each, base) or "") == host_of(base) for each in references if _ROUTE.search(each))


class Routes:
    """Those that the links of one rendered page lead to."""

    def __init__(self, tree: LexborHTMLParser, url: str) -> None:
        self._tree, self._url = tree, url

    def of(self, fragment: str, document: str) -> str:
        """The route to put after `document`, for a link with this fragment. Empty if there is none."""
        fragment = "#" + fragment.partition("#")[0].rstrip()  # a second `#` names a place within the route
        if not _ROUTE.match(fragment) or host_of(document) != host_of(self._url):
            return ""
        route = "#" + str(join_url(self._url, fragment)).partition("#")[2]
        # With the fragment taken, a link to a heading of this very page is written as `#/people?id=staff`.
        place = _PLACE.search(route)
        if place and self._url.startswith(document + route[: place.start()]) and unquote(place[1]) in self._ids:
            return route[: place.start()]
        return route

    @cached_property
    def _ids(self) -> set[str | None]:
        return {node.id for node in self._tree.css("[id]")}
