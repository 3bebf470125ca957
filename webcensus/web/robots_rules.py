"""Whether Allow and Disallow rules let a path be fetched, by RFC 9309 2.2.2."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple
from urllib.parse import quote, unquote

import numpy as np

_LINE = re.compile(".+")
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
    """Each line is filed under its rarest key, so a path meets only a few of many thousands.

    It holds numbers and no objects, since a crawl may be busy with thousands of hosts.
    """

    def __init__(self, lines: str) -> None:
        """Each is `allow: PATTERN` or `disallow: PATTERN`."""
        keys = [(line.start(), rule.keys()) for line in _LINE.finditer(lines) for rule in _rules_in(line[0])]
        uses = Counter(chain.from_iterable(own for _, own in keys))
        filed = {(min(filter(None, own), key=uses.__getitem__, default=""), start) for start, own in keys}
        self._lines, self._key_lengths = lines, tuple({len(key) for key, _ in filed})
        self._filed = np.array(sorted((hash(key), start) for key, start in filed), np.int64).reshape(-1, 2).T.copy()

    def allows(self, path: str) -> bool:
        path = _comparable(path)
        matching = (rule for line in self._lines_for(path) for rule in _kept_rules_in(line) if rule.matches(path))
        decisive = max(matching, default=None)  # the longest, and Allow wins a tie
        return decisive is None or decisive.is_allowing

    def _lines_for(self, path: str) -> Iterator[str]:
        held = {hash(path[at : at + length]) for length in self._key_lengths for at in range(len(path) + 1)}
        (hashes, starts), wanted = self._filed, np.fromiter(held, np.int64)
        firsts, ends = hashes.searchsorted(wanted), hashes.searchsorted(wanted, "right")
        for place in (firsts < ends).nonzero()[0]:
            for start in starts[firsts[place] : ends[place]].tolist():
                yield _LINE.match(self._lines, start)[0]  # type: ignore[index]


def _rules_in(line: str) -> list[_Rule]:
    is_allowing, pattern = line.startswith("allow"), line.partition(" ")[2]
    rules = [_rule(is_allowing, pattern)]
    if is_allowing and pattern.endswith("/index.html"):  # as Google reads it, the folder is that page
        rules.append(_rule(True, pattern.removesuffix("index.html") + "$"))
    return rules


_kept_rules_in = lru_cache(50_000)(_rules_in)  # as many as the longest robots.txt has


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
