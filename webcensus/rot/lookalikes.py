"""Find the pages that may hold a lost page's content, in one pass over a census."""

from collections.abc import Iterable, Mapping, Sequence
from heapq import heappush, heappushpop
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from webcensus.web.drift import Hashes, shingles, word_hashes

Lost = TypeVar("Lost")
Found = TypeVar("Found", str, int)

CANDIDATES = 5
RUN_LENGTH = 5
ANCHORS = 32
FEWEST_ANCHORS = 4
MOST_HOLDERS = 16
SHARE_NEEDED = 0.3
CHARACTERS_SCANNED = 500_000


def lookalikes(lost: Mapping[Lost, str], pages: Iterable[tuple[Found, str]]) -> dict[Lost, list[Found]]:
    """Given main texts and a stream of visible texts, each by its key: the likeliest few pages for each lost one.

    They come best first, in whatever order the pages came, and `drift` has yet to confirm them. No page is offered
    for itself, nor for a lost page with the same main text as its own. Lost pages with no candidate are left out.
    """
    keys_by_text: dict[str, list[Lost]] = {}
    for key, text in lost.items():
        keys_by_text.setdefault(text, []).append(key)
    if not keys_by_text:
        return {}
    groups = list(keys_by_text.values())
    group_of: dict[object, int] = {key: number for number, keys in enumerate(groups) for key in keys}
    index = Index(list(keys_by_text))
    best: dict[int, list[tuple[float, int, Found]]] = {}
    for page, text in pages:
        for number, share in index.held_by(text):
            if group_of.get(page) != number:
                heap = best.setdefault(number, [])
                # Among equals the shorter page wins: the article itself, not an archive page that quotes it.
                (heappush if len(heap) < CANDIDATES else heappushpop)(heap, (share, -len(text), page))
    return {key: [page for *_, page in sorted(heap, reverse=True)] for n, heap in best.items() for key in groups[n]}


class Index:
    """Each text is known by its anchors: the runs of words with the lowest hashes, less those that many texts share."""

    def __init__(self, main_texts: Sequence[str]) -> None:
        samples = [np.unique(_runs(text))[: 2 * ANCHORS].copy() for text in main_texts]
        anchors = np.concatenate([np.zeros(0, dtype=np.uint64), *samples])
        owners = np.repeat(np.arange(len(samples), dtype=np.int32), [len(sample) for sample in samples])

        is_telling = _holders(anchors, main_texts) <= MOST_HOLDERS
        anchors, owners = anchors[is_telling], owners[is_telling]
        available = np.bincount(owners, minlength=len(samples))
        rank = np.arange(len(owners)) - (np.cumsum(available) - available)[owners]
        is_kept = (rank < ANCHORS) & (available[owners] >= FEWEST_ANCHORS)
        anchors, owners = anchors[is_kept], owners[is_kept]

        order = np.argsort(anchors)
        self._anchors, self._owners = _SortedRuns(anchors[order]), owners[order]
        self._counts = np.minimum(available, ANCHORS)

    def held_by(self, text: str) -> list[tuple[int, float]]:
        """The number of each main text that `text` may hold, with the share of its anchors found."""
        places = self._anchors.places_in(text)
        if not len(places):
            return []
        owners, hits = np.unique(self._owners[places], return_counts=True)
        shares = hits / self._counts[owners]
        is_held = shares >= SHARE_NEEDED
        return list(zip(owners[is_held].tolist(), shares[is_held].tolist(), strict=True))


class _SortedRuns:
    def __init__(self, runs: Hashes) -> None:
        self._runs = runs
        # Nearly all of a page's runs are none of these. A sparse table says so faster than a search does.
        self._sieve = np.zeros(16 << len(runs).bit_length(), dtype=np.bool_)
        self._sieve[self._slots(runs)] = True

    def places_in(self, text: str) -> NDArray[np.intp]:
        """The places of those that `text` has."""
        runs = _runs(text)
        runs = np.unique(runs[self._sieve[self._slots(runs)]])
        firsts = self._runs.searchsorted(runs)
        lengths = self._runs.searchsorted(runs, side="right") - firsts
        return np.repeat(firsts - (np.cumsum(lengths) - lengths), lengths) + np.arange(lengths.sum())

    def _slots(self, runs: Hashes) -> NDArray[np.int64]:
        """From the middle bits, since anchors are chosen for their low top ones."""
        return (runs.view(np.int64) >> 16) & (len(self._sieve) - 1)


def _holders(anchors: Hashes, texts: Sequence[str]) -> NDArray[np.int32]:
    """How many of the texts have each anchor anywhere, not only among their own anchors."""
    distinct, place_of = np.unique(anchors, return_inverse=True)
    runs, holders = _SortedRuns(distinct), np.zeros(len(distinct), dtype=np.int32)
    for text in texts:
        holders[runs.places_in(text)] += 1
    return holders[place_of]


def _runs(text: str) -> Hashes:
    return shingles(word_hashes(text[:CHARACTERS_SCANNED]), RUN_LENGTH)
