"""Read an archive's list of its copies of a URL: a TimeMap in link format (RFC 7089 section 5, RFC 6690)."""

import re
from datetime import datetime
from typing import NamedTuple

from webcensus.web import limits
from webcensus.web.headers import http_moment
from webcensus.web.urls import absolute_url, scheme_of

# A link's target, one of its parameters, or any other word, which is matched only so that it is passed over whole.
_TOKEN = re.compile(r"""<([^<>]*+)>|([\w*-]++)(?:\s*+=\s*+(?:"((?:[^"\\\n]|\\.)*+)"?|([^\s;,<]*+)))?""")


class Memento(NamedTuple):
    url: str
    captured_at: datetime


class TimeMap(NamedTuple):
    mementos: list[Memento]  # oldest first
    further_pages: list[str]  # may lead back to pages already read


def read_timemap(body: bytes, url: str) -> TimeMap:
    """Links that cannot be read are left out, so what is no TimeMap gives an empty one."""
    mementos: set[Memento] = set()
    pages: dict[str, None] = {}
    for reference, parameters in _links(body.decode(errors="replace")):
        relations = parameters.get("rel", "").lower().split()
        if "memento" in relations:
            if parameters.get("status", "").startswith(("4", "5")):  # some archives say which captures are errors
                continue
            if (moment := http_moment(parameters.get("datetime", ""))) and (target := _web_url(reference, url)):
                mementos.add(Memento(target, moment))
        elif _is_further_page(relations, parameters) and (target := _web_url(reference, url)) and target != url:
            pages[target] = None
    return TimeMap(sorted(mementos, key=lambda memento: (memento.captured_at, memento.url)), list(pages))


def _links(text: str) -> list[tuple[str, dict[str, str]]]:
    links: list[tuple[str, dict[str, str]]] = []
    for token in _TOKEN.finditer(text):
        if token[1] is not None:
            links.append((token[1], {}))
        elif links:
            links[-1][1].setdefault(token[2].lower(), token[3] or token[4] or "")  # RFC 8288 3.3: the first counts
    return links


def _is_further_page(relations: list[str], parameters: dict[str, str]) -> bool:
    """Aggregators also point to the same list in other formats."""
    is_link_format = "link-format" in parameters.get("type", "link-format").lower()
    return is_link_format and "self" not in relations and ("timemap" in relations or relations == ["next"])


def _web_url(reference: str, base: str) -> str | None:
    url = absolute_url(reference, base) if len(reference) <= limits.URL_LENGTH else None
    return url if url and scheme_of(url) in ("http", "https") else None
