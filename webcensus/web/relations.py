"""The pages and feeds that a page names in `link` elements and `Link` headers. They are followed, and are no links."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import islice

from webcensus.web import limits
from webcensus.web.links import LINK_ELEMENT, LINK_HEADER, SITEMAP, Link, Links
from webcensus.web.media import HTML_TYPES, declared_type
from webcensus.web.page_links import link_from
from webcensus.web.soft_errors import is_home_page
from webcensus.web.url_keys import loose_key
from webcensus.web.urls import absolute_url, host_of, path_of

Attributes = Mapping[str, str | None]

# Those of HTML 4 and 5 that lead to a document for people.
_TO_A_PAGE = frozenset(
    """
    alternate canonical next prev previous first last start begin end up top home index contents toc chapter section
    subsection appendix glossary archives help search author license copyright privacy-policy terms-of-service
    """.split()  # noqa: SIM905
)
_TO_NO_PAGE = frozenset({"stylesheet", "icon", "nofollow"})  # whatever stands beside them
_LONGEST = 200
_FEED_TYPES = ("application/rss+xml", "application/atom+xml", "application/rdf+xml")
# Such a feed lists remarks on pages, or their revisions. The words are model-labelled.
_LISTS_NO_PAGES = re.compile(r"[ck]omm?ent(?:s|aire|ar|ario|i)?\b|recent_?changes|action=history|revisions", re.I)
_HEADER_LINK = re.compile(r'<([^<>]*)>((?:[^<",]|"[^"]*")*+)')
_PARAMETER = re.compile(r';\s*(\w+)\s*=\s*(?:"([^"]*)"|([^\s;]*))')


def relations_of(elements: Iterable[Attributes], header: str, url: str, base: str, charset: str) -> Links:
    """Each has its relation as its anchor. A feed or a sitemap has the kind `SITEMAP`."""
    found = _named(elements, LINK_ELEMENT, base, charset)
    if header:
        found += _named(_links_in(header), LINK_HEADER, url, "utf-8")
    found = [link for link in found if link.anchor != "canonical" or _is_plainer_spelling(link.url, url)]
    unwanted = {url}
    if feeds := [link.url for link in found if link.anchor == "feed"]:
        unwanted |= set(feeds) - _feeds_to_read(feeds, url)
    return Links.of({link.url: link for link in found if link.url not in unwanted}.values())


def header_of(relations: Iterable[Link]) -> str:
    """A `Link` header that gives again those of the relations that came from one."""
    return ", ".join(f"<{link.url}>; rel={link.anchor}" for link in relations if link.kind == LINK_HEADER)


def _links_in(header: str) -> Iterator[Attributes]:
    """RFC 8288. One with an `anchor` speaks of another document."""
    for link in _HEADER_LINK.finditer(header):
        parameters = {name.lower(): quoted or bare for name, quoted, bare in reversed(_PARAMETER.findall(link[2]))}
        if "anchor" not in parameters:
            yield parameters | {"href": link[1]}


def _named(elements: Iterable[Attributes], kind: str, base: str, charset: str) -> list[Link]:
    found, folder = [], None
    for attributes in islice(elements, limits.RELATIONS_A_PAGE):
        relation = _relation_of((attributes.get("rel") or "")[:_LONGEST], (attributes.get("type") or "")[:_LONGEST])
        if not relation or not (reference := attributes.get("href")):
            continue
        if relation == "feed" and _LISTS_NO_PAGES.search(f"{attributes.get('title')} {reference}"):
            continue
        folder = folder or absolute_url(".", base) or base
        link = link_from(reference, base, folder, charset)
        if link and link.url.startswith(("http://", "https://")):
            found.append(Link(link.url, link.key, SITEMAP if relation in ("feed", "sitemap") else kind, relation))
    return found


@lru_cache(1024)
def _relation_of(rel: str, content_type: str) -> str | None:
    relations, media_type = rel.lower().split(), declared_type(content_type)
    if not _TO_NO_PAGE.isdisjoint(relations):
        return None
    if "sitemap" in relations:
        return "sitemap"
    if media_type and media_type not in HTML_TYPES:
        return "feed" if media_type in _FEED_TYPES and "alternate" in relations else None
    return next(filter(_TO_A_PAGE.__contains__, relations), None)


def _is_plainer_spelling(canonical: str, url: str) -> bool:
    """Any other canonical URL has nothing new by the page's own word, and some sites name a dead one on every page."""
    path = url.partition("?")[0]
    return loose_key(canonical.partition("?")[0]) in (loose_key(path), loose_key(path.rpartition("/")[0]))


def _feeds_to_read(feeds: list[str], url: str) -> set[str]:
    """All of a home page's. Any other page may have one of its own, so that only its site's or section's is read."""
    host = host_of(url).removeprefix("www.")
    feeds = [feed for feed in feeds if host_of(feed).removeprefix("www.") == host]
    if not feeds or is_home_page(url):
        return set(feeds)
    shared = [feed for feed in feeds if not _is_below(feed, url)]
    is_section = path_of(url).rstrip("/").count("/") == 1 and "?" not in url
    return set((shared or (feeds if is_section else []))[:1])


def _is_below(feed: str, url: str) -> bool:
    path, _, query = path_of(url).partition("?")
    if query:
        return not set(query.split("&")).isdisjoint(feed.partition("?")[2].split("&"))
    return path_of(feed).startswith(re.sub(r"(?:/index)?\.\w+$|/$", "", path))
