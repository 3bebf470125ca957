"""The key by which the Wayback Machine and pywb sort and look up URLs: `uk,co,example)/a?b=1`."""

import re
from urllib.parse import quote, unquote_to_bytes

from webcensus.web.urls import DEFAULT_PORTS, host_of, path_of, port_of, scheme_of

_WWW = re.compile(r"^www\d*\.")
_UNESCAPED = "".join(map(chr, range(33, 127))).replace("#", "").replace("%", "")
# Their session ids, which are fewer than ours. Each goes once, the last that matches.
_IN_PATH = [
    re.compile(rf"(.*/){part}/([^?]+\.aspx.*)") for part in (r"\((?:[a-z]\([0-9a-z]{24}\))+\)", r"\([0-9a-z]{24}\)")
]
_IN_QUERY = [
    re.compile(rf"(.*){part}(?:&(.*))?")
    for part in (
        *(f"{name}=[0-9a-z]{{32}}" for name in ("jsessionid", "phpsessid", "sid")),
        "aspsessionid[a-z]{8}=[a-z]{24}",
        "cfid=[^&]+&cftoken=[^&]+",
    )
]


def surt_of(url: str) -> str:
    host = ",".join(reversed(_WWW.sub("", host_of(url).strip("[]")).split(".")))
    is_usual_port = scheme_of(url).startswith("http") and port_of(url) == DEFAULT_PORTS[scheme_of(url)]
    port = "" if is_usual_port or not re.match(r"[^/]*//[^/?]*:\d+(?:[/?]|$)", url) else f":{port_of(url)}"
    path, _, query = path_of(url).partition("?")
    path = _without(_IN_PATH, _folded(_respelt(path)))
    query = "&".join(sorted(_without(_IN_QUERY, _respelt(query)).split("&"), key=lambda pair: pair.split("=", 1)))
    return f"{host}{port}){path}{'?' * bool(query)}{query}"


def _respelt(text: str) -> str:
    """In lower case, with only those escapes that it cannot do without."""
    plain = text.encode()
    while plain != (plainer := unquote_to_bytes(plain)):
        plain = plainer
    return quote(plain, _UNESCAPED).lower()


def _folded(path: str) -> str:
    kept: list[str] = []
    for segment in path.split("/")[1:]:
        if segment == ".." and kept:
            kept.pop()
        elif segment != ".":
            kept.append(segment)
    return "/" + "/".join(filter(None, kept))


def _without(session_ids: list[re.Pattern[str]], text: str) -> str:
    for pattern in session_ids:
        if match := pattern.fullmatch(text):
            text = match[1] + (match[2] or "")
    return text
