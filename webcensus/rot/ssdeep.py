"""Kornblum's context-triggered piecewise hashes, scored as version 2.14 of the ssdeep program scores them."""

import re

from rehashes import PySsdeep  # type: ignore[import-untyped]

_SMALLEST_BLOCK = 3
_FULL_LENGTH = 64
_WINDOW = 7

_FINGERPRINT = re.compile(r'([0-9]{1,10}):([A-Za-z0-9+/]{0,64}):([A-Za-z0-9+/]{0,64})(?:,".*")?', re.S)
_LONG_RUN = re.compile(r"(.)\1{3,}")


def fingerprint(text: str) -> str:
    hasher = PySsdeep()
    hasher.update(text.encode(errors="replace"))
    written = str(hasher.finalize())
    # For a text of a single piece the program gives its character at both block sizes, and rehashes only at the first.
    is_one_piece = len(written) == len("3:x:") and not text.endswith("\0" * _WINDOW)
    return written + written[2] if is_one_piece else written


def score(a: str, b: str) -> int | None:
    """From 0 (nothing in common) to 100. None if either fingerprint is malformed."""
    ours, theirs = _signatures(a), _signatures(b)
    if ours is None or theirs is None:
        return None
    if ours == theirs:
        return 100
    return max((_score_at(block, ours[block], theirs[block]) for block in ours.keys() & theirs.keys()), default=0)


def _signatures(written: str) -> dict[int, str] | None:
    """By block size. A run of one character says little, so it counts as three."""
    match = _FINGERPRINT.fullmatch(written.strip())
    if not match:
        return None
    block = int(match[1])
    if block % _SMALLEST_BLOCK or (block // _SMALLEST_BLOCK).bit_count() != 1:
        return None
    return {block: _LONG_RUN.sub(r"\1\1\1", match[2]), 2 * block: _LONG_RUN.sub(r"\1\1\1", match[3])}


def _score_at(block: int, a: str, b: str) -> int:
    if not any(a[start : start + _WINDOW] in b for start in range(len(a) - _WINDOW + 1)):
        return 0
    length = len(a) + len(b)
    edits = length - 2 * _common_subsequence_length(a, b)  # a substitution costs a deletion and an insertion
    closeness = 100 - edits * _FULL_LENGTH // length * 100 // _FULL_LENGTH  # the program rounds down twice
    return min(closeness, block // _SMALLEST_BLOCK * min(len(a), len(b)))  # a few bytes cannot be a strong match


def _common_subsequence_length(a: str, b: str) -> int:
    row = [0] * (len(b) + 1)
    for ours in a:
        above, row = row, [0]
        for column, theirs in enumerate(b):
            row.append(above[column] + 1 if ours == theirs else max(above[column + 1], row[column]))
    return row[-1]
