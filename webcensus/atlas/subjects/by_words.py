"""Subjects from lists of telling words."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import log

import numpy as np

from webcensus.atlas.subjects.guesses import Guesses, likeliest
from webcensus.atlas.subjects.site_terms import SiteText, word_counts

_LEAST_CONFIDENCE = 0.5
_STRAY_WORDS = 0.012  # the share of any text's words that fall in some list by chance


class WordLists:
    def __init__(self, words: Mapping[str, str]) -> None:
        """`words` has the words of each subject, between spaces."""
        self.subjects = sorted(words)
        self._subjects_of: defaultdict[str, list[int]] = defaultdict(list)
        for number, subject in enumerate(self.subjects):
            for word in word_counts(words[subject]):
                self._subjects_of[word].append(number)

    def guess(self, sites: Sequence[SiteText]) -> Guesses:
        evidence, doubts = np.zeros((len(sites), len(self.subjects))), np.zeros((len(sites), 1))
        for row, site in enumerate(sites):
            counts = word_counts(site.text)
            doubts[row] = 0.75 + _STRAY_WORDS * len(counts)
            sums = [0.0] * len(self.subjects)
            for word in sorted(counts.keys() & self._subjects_of.keys()):
                for subject in self._subjects_of[word]:
                    sums[subject] += 1 + log(counts[word])  # many words count for more than one word many times
            evidence[row] = sums
        weights = evidence**2
        return likeliest(weights / (weights.sum(axis=1, keepdims=True) + doubts**2), _LEAST_CONFIDENCE)
