"""Learn from the answers which parameters make no difference, after Bar-Yossef, Keidar and Schonfeld's DUST.

Only those with opaque values, such as session ids, are tried: `lang=de` may well matter on a page not yet seen.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from webcensus.crawl.fingerprints import Fingerprints
from webcensus.crawl.traps.novelty import images_in
from webcensus.crawl.traps.rows import Cut
from webcensus.store.rows import Capture
from webcensus.web.patterns import Patterns
from webcensus.web.url_keys import key_of, without_parameters
from webcensus.web.urls import host_of

_OPAQUE = re.compile(r"(?<=[?&])([^=&]{1,50})=((?=[^&]*\d)[^&]{6,})")
_REPEATS, _PAGES, _VALUES = 12, 3, 3  # one error page, or one value, would prove nothing
_REMEMBERED = 20_000


@dataclass(slots=True)
class _Support:
    repeats: int = 0
    pages: set[int] = field(default_factory=set)
    values: set[str] = field(default_factory=set)


class IgnoredParameters:
    def __init__(self, given: Iterable[str], followed: Patterns, on_cut: Callable[[Cut], None]) -> None:
        self._given, self._followed, self._on_cut = frozenset(given), followed, on_cut
        self._learnt: dict[str, frozenset[str]] = {}
        self._asked = Fingerprints()
        self._contents: dict[int, int] = {}  # by the URL less one parameter
        self._support: defaultdict[tuple[str, str], _Support] = defaultdict(_Support)
        self._decided: set[tuple[str, str]] = set()

    def adopt(self, cut: Cut) -> None:
        if cut.parameter and cut.example_url not in self._followed:
            self._learnt[cut.host] = self._learnt.get(cut.host, self._given) | {cut.parameter}
            self._decided.add((cut.host, cut.parameter))

    def is_repeat(self, url: str) -> bool:
        """Whether a URL that differs only in ignored parameters has given its answer."""
        key = self._key(url)
        return key is not None and key in self._asked and url not in self._followed

    def note_answered(self, url: str) -> None:
        if (key := self._key(url)) is not None:
            self._asked.add(key)

    def observe(self, page: Capture) -> None:
        host = host_of(page.url)
        for name, value in _OPAQUE.findall(page.url) if "?" in page.url and page.words else ():
            if (host, name) in self._decided or name in self._given:
                continue
            content = hash((page.title, page.text, images_in(page.body or b"")))
            key = hash((name, without_parameters(page.url, {name})))
            if key not in self._contents:
                self._remember(key, content)
            elif self._contents[key] != content:
                self._decided.add((host, name))
                self._support.pop((host, name), None)
            else:
                self._count(host, name, value, content, page.url)

    def _count(self, host: str, name: str, value: str, content: int, url: str) -> None:
        support = self._support[host, name]
        support.repeats += 1
        support.pages.add(content)
        support.values.add(value)
        if support.repeats >= _REPEATS and len(support.pages) >= _PAGES and len(support.values) >= _VALUES:
            self._decided.add((host, name))
            if url not in self._followed:
                self._on_cut(Cut(host, f"{host.removeprefix('www.')}*{name}=*", url, support.repeats, parameter=name))

    def _remember(self, key: int, content: int) -> None:
        if len(self._contents) >= _REMEMBERED:
            self._contents.clear()
        self._contents[key] = content

    def _key(self, url: str) -> int | None:
        names = self._learnt.get(host_of(url), self._given) if self._learnt else self._given
        return hash(without_parameters(key_of(url), names)) if names else None
