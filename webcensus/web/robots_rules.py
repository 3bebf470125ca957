"""Whether Allow and Disallow rules let a path be fetched, by RFC 9309 2.2.2."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple
from urllib.parse import quote, unquote

_ASCII = bytes(range(128))
_UNRESERVED_ESCAPE = re.compile(r"%(?:2[DE]|3\d|[46][1-9A-F]|[57][\dA]|5F|7E)", re.I)
_KEPT_ESCAPE = re.compile("%(2[F5])", re.I)
_KEY_LENGTH = 4


class _Rule(NamedTuple):
    octets: int
    is_allowing: bool
    start: str
    after_stars: tuple[str, ...]
    is_anchored: bool

    def matches(self, path: str) -> bool:
        """It never backtracks, so many stars cost little."""
        if not path.startswith(self.start):
            return False
        at = len(self.start)
        for part in self.after_stars[: -1 if self.is_anchored else None]:
            at = path.find(part, at)
            if at < 0:
                return False
            at += len(part)
        if not self.is_anchored:
            return True
        return path.endswith(self.after_stars[-1], at) if self.after_stars else at == len(path)

    def keys(self) -> list[str]:
        """Short pieces of text that every path that it matches must hold."""
        parts = (self.start, *self.after_stars)
        return [part[at : at + _KEY_LENGTH] for part in parts for at in range(max(len(part) - _KEY_LENGTH, 0) + 1)]


class Matcher:
    """Each rule is filed under its rarest key, so a path meets only a few of many thousands."""

    def __init__(self, rules: Iterable[tuple[bool, str]]) -> None:
        """Each rule is whether it allows, and its pattern."""
        made = set()
        for is_allowing, pattern in rules:
            made.add(_rule(is_allowing, pattern))
            if is_allowing and pattern.endswith("/index.html"):  # as Google reads it, the folder is that page
                made.add(_rule(True, pattern.removesuffix("index.html") + "$"))
        keys = {rule: rule.keys() for rule in made}
        uses = Counter(chain.from_iterable(keys.values()))
        self._by_key: dict[str, list[_Rule]] = defaultdict(list)
        for rule, own in keys.items():
            self._by_key[min(filter(None, own), key=uses.__getitem__, default="")].append(rule)
        self._key_lengths = set(map(len, self._by_key))

    def allows(self, path: str) -> bool:
        path = _comparable(path)
        held = {path[at : at + length] for length in self._key_lengths for at in range(len(path) + 1)}
        matching = (rule for key in held for rule in self._by_key.get(key, ()) if rule.matches(path))
        decisive = max(matching, default=None)  # the longest, and Allow wins a tie
        return decisive is None or decisive.is_allowing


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
