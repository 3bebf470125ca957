"""What a page or a style sheet embeds, as it is landed."""

from collections.abc import Iterable
from typing import NamedTuple

from webcensus.web import limits
from webcensus.web.page_links import link_from
from webcensus.web.urls import absolute_url

IMAGE, SCRIPT, STYLE, FONT, MEDIA, FRAME, OTHER = "image", "script", "style", "font", "media", "frame", "other"


class Resource(NamedTuple):
    url: str
    kind: str
    element: str  # what names it: an element, or `url()`, `@import` or `@font-face` in a style
    is_loaded: bool = True  # as the page opens; not so an alternative, such as an image for another screen


def resolved(references: Iterable[Resource], base: str, charset: str) -> tuple[Resource, ...]:
    """Each URL on the web once, as its first reference that is loaded has it, or else as its first."""
    found: dict[str, Resource] = {}
    folder, room = None, limits.RESOURCE_BYTES
    for reference in references:
        if not reference.url or reference.url.startswith(("data:", "#")):
            continue
        folder = folder or absolute_url(".", base) or base
        link = link_from(reference.url, base, folder, charset)
        if link is None or not link.url.startswith(("http://", "https://")):
            continue
        earlier = found.get(link.url)
        if earlier is None or (reference.is_loaded and not earlier.is_loaded):
            found[link.url] = Resource(link.url, *reference[1:])
            room -= len(link.url)
            if len(found) == limits.RESOURCES_A_PAGE or room < 0:
                break
    return tuple(found.values())
