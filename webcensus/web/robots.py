"""robots.txt, by RFC 9309."""

import math
import re
from dataclasses import dataclass
from functools import lru_cache

from w3lib.encoding import read_bom

from webcensus.web.robots_rules import Matcher
from webcensus.web.urls import absolute_url, path_of, scheme_of

PRODUCT_TOKEN = "webcensus"

_LINE_BREAK = re.compile(r"\r\n|\r|\n")
# Owners mean a misspelt Disallow, or one without its colon, as much as any other.
_RECORD = re.compile(
    r"(?:(?P<agent>user[- ]?agent)|(?P<allow>allow)|(?P<disallow>d(?:iss?al+[oa]w|iasllow))"
    r"|(?P<delay>crawl[- ]?delay)|(?P<sitemap>site-?map))(?:\s*:|\s)(?P<value>.*)",
    re.I,
)
# Directives that take a value, and the time of day in one. Any other colon follows the name of a crawler.
_WITH_A_VALUE = re.compile(r"(?:max-[a-z-]{1,20}|unavailable[_-]after)\s*:\s*[^\s,;]*|(?<=\d):(?=\d)")
_TOKEN = re.compile(r"\*(?=\s|$)|[a-z_-]*")


@dataclass(slots=True)
class Rules:
    lines: str = ""  # our group's Allow and Disallow rules
    crawl_delay: float = 0.0
    sitemaps: tuple[str, ...] = ()

    def allows(self, url: str) -> bool:
        if not self.lines:
            return True
        path = path_of(url).partition("#")[0]
        if scheme_of(url) == "gopher":  # rules name selectors, which follow the item type
            path = "/" + path[2:].removeprefix("/")
        return _matcher_of(self.lines).allows(path or "/")


_matcher_of = lru_cache(2048)(Matcher)  # of the latest hosts


def rules_from(body: bytes, url: str, token: str = PRODUCT_TOKEN) -> Rules:
    """The rules for `token`. A byte that is not UTF-8 stands for itself, as it does in a URL."""
    encoding, mark = read_bom(body)
    text = body[len(mark or b"") :].decode(encoding or "utf-8", "replace" if encoding else "surrogateescape")
    groups: dict[str, list[tuple[str, str]]] = {}
    agents: set[str] = set()
    sitemaps: list[str] = []
    is_naming_agents = False
    for line in _LINE_BREAK.split(text):
        record = _RECORD.match(line.partition("#")[0].strip(" \t"))
        if not record:
            continue
        value = record["value"].strip()
        if record["sitemap"]:
            sitemaps.append(value.encode(errors="surrogateescape").decode(errors="replace"))
        elif record["agent"]:
            agents = agents if is_naming_agents else set()
            is_naming_agents = True
            name = (_TOKEN.findall(value.lower()) or [""])[0]
            if name in ("*", token.lower()):
                agents.add(name)
                groups.setdefault(name, [])
        else:
            field = "allow" if record["allow"] else "disallow" if record["disallow"] else "delay"
            # Only Allow and Disallow end a run of user-agent lines (RFC 9309 2.2.4).
            is_naming_agents = is_naming_agents and field == "delay"
            for name in agents:
                groups[name].append((field, value))
    ours = groups.get(token.lower(), groups.get("*", []))
    lines = [f"{field}: {value}" for field, value in ours if field != "delay" and value]
    return Rules(
        lines="\n".join(dict.fromkeys(lines)),  # or a path would meet each repeat
        crawl_delay=max((_seconds(value) for field, value in ours if field == "delay"), default=0.0),
        sitemaps=tuple(found for value in sitemaps if value and (found := absolute_url(value, url))),
    )


def has_records(body: bytes) -> bool:
    """Whether it is a robots.txt at all, and not a page that was sent in its place."""
    return (
        re.search(rb"(?im)^\W{0,20}(?:user[- ]?agent|sitemap)\s*:", body.replace(b"\0", b"").replace(b"\r", b"\n"))
        is not None
    )


def _seconds(value: str) -> float:
    try:
        seconds = float(value.removesuffix("s").replace(",", "."))
    except ValueError:
        return 0.0
    return max(seconds, 0.0) if math.isfinite(seconds) else 0.0


def robots_url_of(origin: str) -> str:
    return origin + ("/0robots.txt" if origin.startswith("gopher:") else "/robots.txt")


def is_robots_url(url: str) -> bool:
    return url.endswith("robots.txt") and path_of(url) in ("/robots.txt", "/0robots.txt", "/0/robots.txt")


def directives_in(values: list[str]) -> set[str]:
    """What `X-Robots-Tag` headers or robots meta tags ask of us: `nofollow`, `noindex`."""
    found: set[str] = set()
    for value in values:
        agent = PRODUCT_TOKEN
        for part in _WITH_A_VALUE.sub(" ", value.lower()).split(","):
            name, colon, rest = part.partition(":")
            if colon:
                agent, part = name.strip(), rest
            if agent in (PRODUCT_TOKEN, "*"):
                found.update(part.replace(";", " ").split() if ":" not in part else ())
    return {"nofollow", "noindex"} if "none" in found else found & {"nofollow", "noindex"}
