"""The patterns by which users name URLs, as in `--exclude` and `--follow`."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from webcensus.web.actions import is_action
from webcensus.web.outcomes import Outcome
from webcensus.web.sites import is_under
from webcensus.web.typed import typed_url
from webcensus.web.urls import host_of, path_of

_START = re.compile(r"^(?:[a-z]+://)?(?:www\.)?", re.I)


def checked_pattern(text: str) -> str:
    """In the one spelling that is stored. Raises ValueError if it could match nothing."""
    text = text.strip()
    if text.startswith("/"):
        text = "*" + text + "*" * ("*" not in text)  # a path, on any host
    if "*" not in text:
        return _START.sub("", typed_url(text).url).removesuffix("/" * ("/" not in _START.sub("", text)))
    host, slash, rest = _START.sub("", text).partition("/")
    if "@" in host:
        raise ValueError
    return (host.lower() if slash else host) + slash + rest


def addresses_of(url: str) -> tuple[str, str]:
    """What patterns are matched against: the URL less its scheme and `www.`, with and without its port."""
    return unquote(_START.sub("", url)), unquote(host_of(url).removeprefix("www.") + path_of(url))


class Patterns:
    """Each is matched against the whole URL, less its scheme and `www.`, with `*` for any run of characters.

    One without `*` is a domain with all under it, or the start of a URL up to the end of a path segment.
    """

    def __init__(self, patterns: Iterable[str]) -> None:
        self._patterns = [(pattern, unquote(pattern).split("*")) for pattern in patterns]

    def __bool__(self) -> bool:
        return bool(self._patterns)

    def __contains__(self, url: str) -> bool:
        if not self._patterns:
            return False
        address, without_port = addresses_of(url)
        return any(
            _matches(pieces, address) or _matches(pieces, without_port) or is_under(host_of(url), pattern)
            for pattern, pieces in self._patterns
        )


class RequestRules:
    """Which URLs are not to be requested, whatever leads to them."""

    def __init__(self, exclude: Iterable[str], follow: Iterable[str]) -> None:
        self._excluded, self.followed = Patterns(exclude), Patterns(follow)

    def objection_to(self, url: str) -> Outcome | None:
        if "#" in url and (objection := self.objection_to(url.partition("#")[0])):  # what is requested for a route
            return objection
        if url in self._excluded:
            return Outcome.EXCLUDED
        return Outcome.ACTION if is_action(url) and url not in self.followed else None


def _matches(pieces: list[str], address: str) -> bool:
    """Without backtracking, so that no pattern is slow."""
    first, *rest = pieces
    if not address.startswith(first):
        return False
    position = len(first)
    if not rest:
        return first.endswith("/") or "?" in first or address[position : position + 1] in "/?#"
    for piece in rest[:-1]:
        if (position := address.find(piece, position)) < 0:
            return False
        position += len(piece)
    return address.endswith(rest[-1]) and len(address) - len(rest[-1]) >= position
