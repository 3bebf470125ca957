"""Whether Allow and Disallow rules let a path be fetched, by RFC 9309 2.2.2."""

import re
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import quote, unquote

_ASCII = bytes(range(128))
_UNRESERVED_ESCAPE = re.compile(r"%(?:2[DE]|3\d|[46][1-9A-F]|[57][\dA]|5F|7E)", re.I)
_KEPT_ESCAPE = re.compile("%(2[F5])", re.I)


class _Rule(NamedTuple):
    octets: int
    is_allowing: bool
    start: str
    after_stars: tuple[str, ...]
    is_anchored: bool

    def matches(self, path: str) -> bool:
        """Given that the path has our start. It never backtracks, so many stars cost little."""
        at = len(self.start)
        for part in self.after_stars[: -1 if self.is_anchored else None]:
            at = path.find(part, at)
            if at < 0:
                return False
            at += len(part)
        if not self.is_anchored:
            return True
        return path.endswith(self.after_stars[-1], at) if self.after_stars else at == len(path)


class Matcher:
    def __init__(self, rules: Iterable[tuple[bool, str]]) -> None:
        """Each rule is whether it allows, and its pattern."""
        made = set()
        for is_allowing, pattern in rules:
            made.add(_rule(is_allowing, pattern))
            if is_allowing and pattern.endswith("/index.html"):  # as Google reads it, the folder is that page
                made.add(_rule(True, pattern.removesuffix("index.html") + "$"))
        self._rules = sorted(made, reverse=True)  # the longest first, and Allow wins a tie
        self._plain_starts = tuple(rule.start for rule in made if not rule.after_stars)
        self._with_stars = [rule for rule in self._rules if rule.after_stars]

    def allows(self, path: str) -> bool:
        path = _comparable(path)
        for rule in self._rules if path.startswith(self._plain_starts) else self._with_stars:
            if path.startswith(rule.start) and rule.matches(path):
                return rule.is_allowing
        return True


def _rule(is_allowing: bool, pattern: str) -> _Rule:
    """It ranks by its octets as a URL would hold them, so `?` counts one and `é` six."""
    pattern = quote(pattern, _ASCII, errors="surrogateescape")
    octets = len(_UNRESERVED_ESCAPE.sub("_", pattern))
    start, *rest = map(_comparable, re.split(r"\*+", pattern.removesuffix("$")))
    return _Rule(octets, is_allowing, start, tuple(rest), pattern.endswith("$"))


def _comparable(text: str) -> str:
    """Servers take an escape for its character, so a rule does too. Only `/` and `%` differ from theirs."""
    if "%" not in text:
        return text
    return unquote(_KEPT_ESCAPE.sub(lambda escape: "%25" + escape[1].upper(), text), "latin-1")
