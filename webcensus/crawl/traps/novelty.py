"""Whether a page says anything that its host has not said before.

A word is old if it lies in a run of words that was seen already. Menus, footers and teasers are old by that measure
however they are marked up, so what is left is the page's own main text.
"""

import re
from collections import Counter
from enum import IntEnum
from urllib.parse import unquote_plus

import numpy as np

from webcensus.crawl.traps.memories import Memories
from webcensus.web.drift import Hashes, shingles, word_hashes
from webcensus.web.page_fields import PageFields
from webcensus.web.urls import path_of

TEXT_WORDS = 12
_RUN = 5
_CHARACTERS_READ = 50_000
# Dates, times, days, years and row numbers change from one empty page to the next.
_CALENDAR = re.compile(r"\d(?:\d{0,3}[-/.]\d\d?[-/.]\d{1,4}|\d?:\d\d(?::\d\d)?|(?<![\d.,]\d)\d{0,3}(?![.,]?\d))")
_NUMBERED = re.compile(r"[A-Za-z]*+\d[A-Za-z\d]*")
_IMAGE = re.compile(rb"""<img\s[^<>]{0,500}?src\s*=\s*["']?([^\s"'>?#]{1,500})""", re.I)


class Novelty(IntEnum):
    NONE = 0
    WORD = 1  # a word or a picture that is new to the host
    TEXT = 2  # a sentence or more


class Memory:
    """What one host has said, in 64 kB. New runs of words push old ones out, which errs towards novelty."""

    def __init__(self, host: str, memories: Memories) -> None:
        self._host, self._memories = host, memories

    def read(self, url: str, page: PageFields, body: bytes) -> Novelty:
        text = f"{page.title or ''} {(page.text or '')[:_CHARACTERS_READ]}"
        new = self._unseen_words(_CALENDAR.sub("0", text))
        # Links count for where they lead, and any page may repeat its own address.
        anchors = _CALENDAR.sub("0", " ".join(filter(None, page.links.anchors))[:_CHARACTERS_READ])
        linked, echoes = word_hashes(anchors), word_hashes(unquote_plus(path_of(url)) + " 0")
        new = new[~np.isin(new, echoes)]
        if len(new) >= len(linked) + TEXT_WORDS:
            return Novelty.TEXT
        unseen = Counter(new.tolist()) - Counter(linked.tolist())
        if unseen.total() >= TEXT_WORDS:
            return Novelty.TEXT
        # Request ids and counters hold digits.
        words = unseen.keys() & set(word_hashes(_NUMBERED.sub(" ", text)).tolist()) if unseen else set()
        found = [self.is_new(each) for each in (*words, *images_in(body))]
        return Novelty.WORD if any(found) else Novelty.NONE

    def is_new(self, thing: object) -> bool:
        return self._memories.rare.add(hash((self._host, thing)))

    def _unseen_words(self, text: str) -> Hashes:
        words = word_hashes(text)
        width = min(_RUN, len(words))
        if not width:
            return words
        runs = shingles(words, width)
        slots, tags = (runs >> np.uint64(49)).astype(np.intp), (runs >> np.uint64(24)).astype(np.uint16) | 1
        seen = self._memories.runs_of(self._host)
        is_old = np.convolve(seen[slots] == tags, np.ones(width)) > 0
        seen[slots] = tags
        return words[~is_old]


def images_in(body: bytes) -> frozenset[bytes]:
    """Without their queries, which counters fill with noise."""
    return frozenset(_IMAGE.findall(body[: 10 * _CHARACTERS_READ]))
