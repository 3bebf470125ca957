"""The terms by which a site's subject is told."""

import re
from collections import Counter
from typing import NamedTuple

_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"  # Thai, Japanese and Chinese are read two letters at a time
_WORD = re.compile(rf"[^\W\d_{_UNSPACED}]{{2,30}}")
_PAIR = re.compile(rf"(?=([{_UNSPACED}]{{2}}))")
_RUN = re.compile(r"[^\W_]+")
_LONGEST_HEADING = 120


class SiteText(NamedTuple):
    name: str
    title: str  # of its front page
    text: str  # a sample, titles included


def word_counts(text: str) -> Counter[str]:
    """Without case, or the `s` of an English plural."""
    text = text.lower()
    words = Counter(word[:-1] if word[-1] == "s" and len(word) > 4 else word for word in _WORD.findall(text))
    if not text.isascii():
        words.update(_PAIR.findall(text))
    return words


def fragments(heading: str) -> set[str]:
    """Runs of three to five letters, which find the words in a name such as `kentbeekeepers.org`."""
    line = f" {' '.join(_RUN.findall(heading[:_LONGEST_HEADING].lower()))} "
    return {line[start : start + length] for length in (3, 4, 5) for start in range(len(line) - length + 1)}
