"""URLs that would keep a crawl going for ever."""

import re
from collections import Counter

from webcensus.web import limits
from webcensus.web.outcomes import Outcome
from webcensus.web.urls import path_of

_SESSION_NAMES = "jsessionid|phpsessid|aspsessionid[a-z]*|cfid|cftoken|oscsid|zenid|_?sessid|jservsessionid[a-z]*"
# These also name a conference's sessions or a story, so only a value as long as a token counts.
_DOUBTFUL_NAMES = "sid|session|session_?id"
_STATE = rf"(?:(?:{_SESSION_NAMES})=[^&;/?]*|(?:{_DOUBTFUL_NAMES})=[a-z0-9]{{20,}})"
_IN_PATH = re.compile(rf";{_STATE}(?=[;/]|$)|/\((?:[asf]\([\w-]+\))+\)(?=/)", re.I)
_IN_QUERY = re.compile(_STATE, re.I)
_HINT = re.compile(r"sess|sid=|cfid=|cftoken=|zenid=|/\(")


def stateless_key(url: str) -> str | None:
    """`url` less its session id, or None if it carries none. A key is compared, never fetched."""
    if ("=" not in url and "/(" not in url) or not _HINT.search(url.lower()):
        return None
    path, mark, query = url.partition("?")
    pieces = re.split("[&;]", query)
    kept = [piece for piece in pieces if not _IN_QUERY.fullmatch(piece)]
    if len(kept) < len(pieces):
        mark, query = "?" if kept else "", "&".join(kept)
    key = _IN_PATH.sub("", path) + mark + query
    return None if key == url else key


def key_of(url: str) -> str:
    return stateless_key(url) or url


def cap_on(url: str) -> Outcome | None:
    """The bound that the URL's own shape breaks, if any."""
    if len(url) > limits.URL_LENGTH:
        return Outcome.URL_LENGTH_CAP
    slashes = url.count("/")
    if slashes > limits.SEGMENT_REPEATS + 2 and len(set(url.partition("?")[0].split("/"))) < slashes:
        segments = Counter(path_of(url).partition("?")[0].split("/")[1:])
        # Tile servers and hashed stores repeat a lone digit many times over in honest paths.
        if any(n > limits.SEGMENT_REPEATS * (4 if s.isdigit() else 1) for s, n in segments.items()):
            return Outcome.SEGMENT_CAP
    return None
