"""Whether a page still says what it said, going by the runs of words that two main texts share."""

from functools import cache
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

Hashes = NDArray[np.uint64]

SIMILAR_FROM = 0.4
FREE_GROWTH = 4

_ODD = np.uint64(0x9E3779B97F4A7C15)
_PLANE = 0x10000
_GAP, _LETTER, _OPENER = 0, 1, 2
# Scripts written without spaces, and about how many characters make a word: Thai and Lao, Myanmar, Khmer, kana and Han.
_UNSPACED = ((0x0E00, 0x0F00, 4), (0x1000, 0x10A0, 4), (0x1780, 0x1800, 4), (0x3040, 0xA000, 2))


class Drift(NamedTuple):
    value: Literal["identical", "similar", "unrecognisable"]
    likeness: float | None  # from 0 to 1; None when neither text has a word, so that there was nothing to compare


def drift(old_main: str, new_main: str) -> Drift:
    """Likeness is the share of the shorter text's runs of words that the longer one has too.

    The shorter counts as at least a `FREE_GROWTH`th of the longer, or a bare headline would pass for its article.
    """
    old, new = word_hashes(old_main), word_hashes(new_main)
    if np.array_equal(old, new):
        return Drift("identical", 1.0 if len(old) else None)
    width = _run_length(max(len(old), len(new)))
    old, new = np.unique(shingles(old, width)), np.unique(shingles(new, width))
    shorter, longer = sorted((len(old), len(new)))
    likeness = len(np.intersect1d(old, new, assume_unique=True)) / max(shorter, longer / FREE_GROWTH)
    return Drift("similar" if likeness >= SIMILAR_FROM else "unrecognisable", likeness)


def _run_length(words: int) -> int:
    """One changed word spoils as many runs as a run has words, which a short text cannot afford."""
    return 1 if words < 6 else 2 if words < 30 else 3


def word_hashes(text: str) -> Hashes:
    """One for each word, blind to case and punctuation, and the same in every process."""
    codes = np.frombuffer(f" {text} ".encode("utf-32-le", "replace"), dtype="<u4")
    kind_of, hash_of = _character_tables()
    kinds, characters = kind_of.take(codes, mode="clip"), hash_of.take(codes, mode="clip")
    starts = np.flatnonzero((kinds[1:] == _OPENER) | ((kinds[1:] == _LETTER) & (kinds[:-1] == _GAP)))
    pairs = characters[1:] * ((characters[:-1] >> np.uint64(7)) | np.uint64(1))  # 0 at a gap; tells anagrams apart
    return np.add.reduceat(pairs, starts) if len(starts) else pairs[:0]


def shingles(words: Hashes, width: int) -> Hashes:
    """One hash for each run of `width` words."""
    count = max(len(words) - width + 1, 0)
    runs = np.zeros(count, dtype=np.uint64)
    for offset in range(width):
        runs = (runs + words[offset : offset + count]) * _ODD
    return runs


@cache
def _character_tables() -> tuple[NDArray[np.uint8], Hashes]:
    """By code point. The last entry stands for all beyond the basic plane, which are mostly emoji, and is a gap."""
    characters = list(map(chr, range(_PLANE)))
    kinds = np.array([character.isalnum() for character in characters], dtype=np.uint8)
    for first, end, word_length in _UNSPACED:
        # Cutting at chosen characters, not at every nth, keeps an insertion from shifting all later words.
        kinds[first:end:word_length] *= _OPENER
    hashes = np.array([ord(character.lower()[0]) for character in characters], dtype=np.uint64)
    for _ in range(3):
        hashes *= _ODD
        hashes ^= hashes >> np.uint64(29)
    hashes[kinds == _GAP] = 0
    return kinds, hashes
