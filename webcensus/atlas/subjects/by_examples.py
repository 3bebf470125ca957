"""Subjects learnt from example sites: ridge regression on the tf-idf of their words, names and titles."""

from collections.abc import Iterable, Sequence
from itertools import chain
from math import log
from zlib import crc32

import numpy as np
from scipy.sparse import csr_array, vstack
from scipy.special import softmax

from webcensus.atlas.subjects.guesses import Guesses, likeliest
from webcensus.atlas.subjects.site_terms import SiteText, fragments, word_counts
from webcensus.web.graphs import Floats

_COLUMNS = 2**19  # terms are hashed, which bounds memory
_MOST_WORDS = 300
_FRAGMENT_WEIGHT = 0.5
_AVERAGE_WEIGHT = 10
_FEW = 20  # so few sites say little about the average one
_RIDGE = 0.7
_ROUNDS = 25
_SHARPNESS = 12.0
_NO_SUBJECT = 0.08  # the score of "none of these"
_LEAST_CONFIDENCE = 0.3


class Examples:
    def __init__(self, sites: Iterable[SiteText], labels: Floats, others: Iterable[SiteText]) -> None:
        """`labels` has a row a site and a 1 for each subject of it. `others` show which terms are common."""
        terms, background = _terms(sites), _terms(others)
        seen = np.bincount(np.concatenate([terms.indices, background.indices]), minlength=_COLUMNS)
        # A term that one site alone uses joins it to no other, and would drown those that do.
        self._rarity = np.log((terms.shape[0] + background.shape[0] + 1) / (seen + 0.5)) * np.where(seen > 1, 1, 0.3)
        self._used = np.unique(terms.indices)
        # The average site is an example of no subject, or sharing a language would pass for sharing a subject.
        average = self._vectors(background).sum(axis=0) / (background.shape[0] + _FEW)
        vectors = vstack([self._vectors(terms), csr_array(_AVERAGE_WEIGHT * average[None])], format="csr")
        self._weights = _ridge(vectors, np.vstack([labels, 0 * labels[0]]).astype(np.float32))

    def guess(self, sites: Sequence[SiteText]) -> Guesses:
        scores = (self._vectors(_terms(sites)) @ self._weights).astype(np.float64)
        chances = softmax(_SHARPNESS * np.column_stack([scores, np.full(len(sites), _NO_SUBJECT)]), axis=1)
        return likeliest(chances[:, :-1] * (scores > _NO_SUBJECT), _LEAST_CONFIDENCE)

    def _vectors(self, terms: csr_array) -> csr_array:
        terms.data *= self._rarity[terms.indices]
        terms.data /= np.repeat(np.sqrt(terms.power(2).sum(axis=1)) + 1e-9, np.diff(terms.indptr))
        return terms[:, self._used]


def _terms(sites: Iterable[SiteText]) -> csr_array:
    columns, weights = [np.zeros(0, np.int32)], [np.zeros(0, np.float32)]
    for site in sites:
        words = word_counts(site.text).most_common(_MOST_WORDS)
        pieces = sorted(fragments(site.name) | fragments(site.title))
        names = chain((f"={word}" for word, _ in words), pieces)
        columns.append(np.array([crc32(name.encode()) % _COLUMNS for name in names], np.int32))
        weights.append(np.array([1 + log(count) for _, count in words] + [_FRAGMENT_WEIGHT] * len(pieces), np.float32))
    ends = np.cumsum([len(row) for row in columns], dtype=np.int32)
    terms = csr_array((np.concatenate(weights), np.concatenate(columns), ends), shape=(len(ends) - 1, _COLUMNS))
    terms.sum_duplicates()
    return terms


def _ridge(vectors: csr_array, labels: Floats) -> Floats:
    """Conjugate gradients on the dual, for all subjects at once. scipy's takes one, and sums with threaded BLAS."""
    duals, residuals, directions = np.zeros_like(labels), labels.copy(), labels.copy()
    errors = (residuals**2).sum(axis=0)
    for _ in range(_ROUNDS):
        images = vectors @ (vectors.T @ directions) + _RIDGE * directions
        steps = errors / ((directions * images).sum(axis=0) + 1e-20)
        duals, residuals = duals + steps * directions, residuals - steps * images
        errors, before = (residuals**2).sum(axis=0), errors
        directions = residuals + errors / (before + 1e-20) * directions
    return np.asarray(vectors.T @ duals)
