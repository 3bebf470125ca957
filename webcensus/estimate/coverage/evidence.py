"""What each kind of evidence says of the number of pages, and which of them to go by."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from webcensus.estimate.lists.recapture import chapman

_Z = 2.326  # one-sided 99%, so that the highest of several bounds still holds 19 times in 20
_FEWEST_SHARED = 10  # with fewer, two sources may simply be about different things
_FEWEST_SAMPLED = 3
_LATE_YIELD = 0.5  # a site's pages are found early, so that what is left is richer in files, copies and dead links


class Basis(StrEnum):
    """Of bounds that are equal, the first is named."""

    RANDOM_SAMPLE = "random_sample"
    LIST = "list"
    WALK = "walk"
    PAGE_SAMPLE = "page_sample"
    SITEMAPS = "sitemaps"
    UNREAD_URLS = "unread_urls"
    ARCHIVE_LINKS = "archive_links"


@dataclass(frozen=True)
class Evidence:
    basis: Basis
    low: float
    sample_size: float | None
    source: str | None = None  # the name of a list
    estimate: float | None = None  # None for a lower bound
    high: float | None = None


class Overlap(NamedTuple):
    """The pages of one folder of one site, by which of two sources hold them."""

    first_only: int
    second_only: int
    shared: int


class Frontier(NamedTuple):
    """The URLs of one site that have the same folder and extension."""

    pages: int
    tried: int
    unread: int


def from_unread(held: int, forms: Iterable[Frontier], basis: Basis = Basis.UNREAD_URLS) -> Evidence | None:
    """A bound, since nothing tells how many more pages the unread URLs lead to."""
    mean = variance = unread = 0.0
    for pages, tried, left in forms:
        share = _LATE_YIELD * pages / (tried + 1)
        mean += left * share
        variance += share * (1 - share) * (left + left**2 / (tried + 1))
        unread += left
    fewest = mean - _Z * math.sqrt(variance)
    return Evidence(basis, held + fewest, unread) if fewest >= 1 else None


def from_sitemaps(held: int, folders: Sequence[Overlap]) -> Evidence | None:
    """Links are the first source, and sitemaps the second. The census holds what either has."""
    if all(each.shared < _FEWEST_SHARED for each in folders):
        return None
    return Evidence(Basis.SITEMAPS, held + _fewest_unseen(folders), _listed(folders))


def from_list(held: int, folders: Sequence[Overlap], name: str, *, is_uniform: bool) -> Evidence:
    """The census is the first source, and the list the second."""
    listed, shared = _listed(folders), sum(each.shared for each in folders)
    if is_uniform and shared >= _FEWEST_SAMPLED:
        estimate, low, high = chapman(held, listed, min(shared, held))
        return Evidence(Basis.RANDOM_SAMPLE, max(low, held), listed, name, max(estimate, held), max(high, held))
    return Evidence(Basis.LIST, held + listed - shared + _fewest_unseen(folders), listed, name)


def _listed(folders: Sequence[Overlap]) -> int:
    return sum(each.second_only + each.shared for each in folders)


def _fewest_unseen(folders: Sequence[Overlap]) -> float:
    """Chapman's estimator in each folder alone, since one source may leave out all of a site's tags or news."""
    unseen = variance = 0.0
    for first, second, shared in folders:
        if shared >= _FEWEST_SHARED:
            unseen += first * second / (shared + 1)
            variance += (first + shared + 1) * (second + shared + 1) * first * second / (shared + 1) ** 2 / (shared + 2)
    return max(unseen - _Z * math.sqrt(variance), 0)


def best_of(evidence: Iterable[Evidence | None]) -> Evidence | None:
    """The largest random sample, unless a bound shows that it is wrong; otherwise the highest bound."""
    found = sorted(filter(None, evidence), key=lambda each: list(Basis).index(each.basis))
    bound = max((each for each in found if each.high is None), key=lambda each: math.floor(each.low), default=None)
    sample = max(
        (each for each in found if each.high is not None), key=lambda each: each.sample_size or 0, default=None
    )
    return sample if sample and (not bound or bound.low <= (sample.high or 0)) else bound
