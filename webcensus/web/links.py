"""Links, as they are landed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from webcensus.web import limits
from webcensus.web.url_keys import stateless_key
from webcensus.web.urls import clipped

INVALID = "invalid"  # `url` holds the reference as written
LISTED = "listed"  # an entry of an FTP directory or a Gopher menu
MAPPED = "mapped"  # a URL in a sitemap
SITEMAP = "sitemap"  # a sitemap, named by robots.txt, an index or a page; or a feed
LINK_ELEMENT, LINK_HEADER = "link_element", "link_header"  # a page among another's relations


class Link(NamedTuple):
    url: str
    key: str | None  # the URL less its session id, if it has one
    kind: str  # the element's name, or one of the kinds above
    anchor: str | None
    is_nofollow: bool = False


@dataclass(slots=True)
class Links:
    """The links of one document, a list for each field, which is cheaper to make, send and land than rows are."""

    urls: list[str] = field(default_factory=list)
    keys: list[str | None] = field(default_factory=list)
    kinds: list[str] = field(default_factory=list)
    anchors: list[str | None] = field(default_factory=list)
    nofollows: list[bool] = field(default_factory=list)
    is_cut: bool = False  # the document has more than the limit

    @classmethod
    def of(cls, links: Iterable[Link]) -> Self:
        kept: list[Link] = []
        room, is_cut = limits.LINK_BYTES, False
        for link in links:
            if is_cut := len(kept) == limits.LINKS_A_PAGE or room < 0:
                break
            kept.append(link)
            room -= len(link.url) + len(link.key or "")
        return cls(*map(list, zip(*kept, strict=True)), is_cut=is_cut)  # type: ignore[misc, arg-type]

    def __len__(self) -> int:
        return len(self.urls)

    def __iter__(self) -> Iterator[Link]:
        return map(Link, self.urls, self.keys, self.kinds, self.anchors, self.nofollows)


def link_to(url: str, kind: str, anchor: str | None = None) -> Link:
    url = clipped(url)
    return Link(url, stateless_key(url), kind, anchor and anchor[: limits.ANCHOR_LENGTH])


def is_a_sitemaps(links: Links) -> bool:
    """Whether these are the entries of a sitemap, which has links of no other kind."""
    return bool(links) and links.kinds[0] in (MAPPED, SITEMAP)
