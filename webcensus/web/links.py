"""One link, as it is landed."""

from typing import NamedTuple

from webcensus.web import limits
from webcensus.web.traps import stateless_key

INVALID = "invalid"  # `url` holds the reference as written
LISTED = "listed"  # an entry of an FTP directory or a Gopher menu
MAPPED = "mapped"  # a URL in a sitemap
SITEMAP = "sitemap"  # a sitemap, named by robots.txt or by an index


class Link(NamedTuple):
    url: str
    key: str | None  # the URL less its session id, if it has one
    kind: str  # the element's name, or one of the kinds above
    anchor: str | None


def link_to(url: str, kind: str, anchor: str | None = None) -> Link:
    # One character past the limit is kept, so that a cut URL still breaks it and is never fetched.
    url = url[: limits.URL_LENGTH + 1]
    return Link(url, stateless_key(url), kind, anchor and anchor[: limits.ANCHOR_LENGTH])
