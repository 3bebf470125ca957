"""What all pages are like in a browser, from those of a sample."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from webcensus.estimate.intervals import NO_SPREAD, Estimate
from webcensus.estimate.pages.strata import Strata
from webcensus.estimate.rows import WEIGHED_KINDS

METHOD = "page_sample"
LEAST_PAGES = 30
_TOLERATED = 0.02  # the share of pages that may be measured only in part, before the figures are bounds
_SHOWN_THIRD_PARTIES = 20

# No test of a sample can lift this: the samples that look least skewed are those that missed the largest pages.
_HEAVY_TAILED = "Only a lower bound. A few pages can hold much of such a total, and a sample tends to miss them."


@dataclass(frozen=True)
class MeasuredPage:
    site: str
    bytes: Mapping[str, int]  # by kind
    third_parties: frozenset[str] = frozenset()
    scripted_words: int = 0
    scripted_links: int = 0
    unweighed: int = 0  # requests whose answer is not known
    unrun: int = 0  # those of them for scripts or their data


@dataclass(frozen=True)
class PageSample:
    frame: int
    drawn: int
    pages: Sequence[MeasuredPage]  # those drawn that could be measured
    site_pages: Mapping[str, int] = field(default_factory=dict)
    missed_pages: int = 0


def page_estimates(sample: PageSample) -> list[Estimate]:
    size = len(sample.pages)
    missed = Estimate(
        METHOD, "missed_pages", None, sample.missed_pages, size, floor=sample.missed_pages,
        caveat="Only a lower bound: the pages that were found behind links that scripts draw. "
        "`crawl --render all` follows such links.",
    )  # fmt: skip
    found = [missed] * bool(sample.missed_pages)
    if reason := _reason_to_withhold(sample):
        return [Estimate(METHOD, "median_weight", None, None, size, reason), *found]
    return [*_Figures(sample).all(), *found]


def _reason_to_withhold(sample: PageSample) -> str | None:
    size = len(sample.pages)
    if 2 * size < sample.drawn:
        return f"Only {size:,} of the {sample.drawn:,} pages drawn could be measured. `sampled_pages` says why."
    if size < LEAST_PAGES and (sample.drawn < sample.frame or size < min(sample.frame, 3)):
        return f"An interval needs {LEAST_PAGES} measured pages, and this sample has {size}."
    return None


class _Figures:
    def __init__(self, sample: PageSample) -> None:
        self._pages, self._drawn = sample.pages, sample.drawn
        self._strata = Strata([page.site for page in sample.pages], sample.site_pages, sample.frame)

    def all(self) -> list[Estimate]:
        weights = [
            self._median("median_weight", lambda page: sum(page.bytes.values())),
            self._mean("mean_weight", lambda page: sum(page.bytes.values())),
            *map(self._mean_of_kind, WEIGHED_KINDS),
        ]
        commonest = Counter(name for page in self._pages for name in sorted(page.third_parties))
        others = [
            self._share("pages_with_third_parties", lambda page: bool(page.third_parties)),
            self._mean("mean_third_parties", lambda page: len(page.third_parties), has_tail=False),
            self._share("pages_with_scripted_words", lambda page: page.scripted_words > 0),
            self._mean("mean_scripted_words", lambda page: page.scripted_words),
            self._share("pages_with_scripted_links", lambda page: page.scripted_links > 0),
            self._mean("mean_scripted_links", lambda page: page.scripted_links),
            *(self._third_party(name) for name, _ in commonest.most_common(_SHOWN_THIRD_PARTIES)),
        ]
        unweighed = sum(page.unweighed > 0 for page in self._pages)
        unrun = sum(page.unrun > 0 for page in self._pages)
        return [
            *(self._qualified(each, unweighed, "resources that could not be weighed") for each in weights),
            *(self._qualified(each, unrun, "scripts or data that could not be loaded") for each in others),
        ]

    def _mean_of_kind(self, kind: str) -> Estimate:
        return self._mean(f"mean_{kind}_bytes", lambda page: page.bytes.get(kind, 0))

    def _third_party(self, name: str) -> Estimate:
        return replace(self._share("third_party_share", lambda page: name in page.third_parties), subject=name)

    def _mean(self, quantity: str, measure: Callable[[MeasuredPage], float], *, has_tail: bool = True) -> Estimate:
        values = np.fromiter(map(measure, self._pages), float)
        interval = self._strata.mean(values)
        mean = Estimate(METHOD, quantity, interval, float(values.mean()), len(values))
        if self._strata.is_whole:
            return mean
        if has_tail:
            return replace(mean, is_lower_bound=True, caveat=_HEAVY_TAILED)
        is_flat = interval.low == interval.high
        return replace(mean, is_lower_bound=True, caveat=f"Only a lower bound. {NO_SPREAD}") if is_flat else mean

    def _median(self, quantity: str, measure: Callable[[MeasuredPage], float]) -> Estimate:
        values = np.fromiter(map(measure, self._pages), float)
        return Estimate(METHOD, quantity, self._strata.median(values), float(np.median(values)), len(values))

    def _share(self, quantity: str, test: Callable[[MeasuredPage], bool]) -> Estimate:
        holds = np.fromiter(map(test, self._pages), bool)
        return Estimate(METHOD, quantity, self._strata.share(holds), float(holds.mean()), len(holds))

    def _qualified(self, estimate: Estimate, partial: int, lacking: str) -> Estimate:
        size, caveats = len(self._pages), [estimate.caveat]
        is_bound = partial > _TOLERATED * size
        if is_bound:
            lead = "Only a lower bound. " * (not estimate.is_lower_bound)
            caveats.append(f"{lead}Of the {size:,} pages, {partial:,} asked for {lacking}.")
        if size < self._drawn:
            caveats.append(
                f"Those that could not be measured, {self._drawn - size:,} of {self._drawn:,}, "
                "are taken to be like the rest."
            )
        return replace(estimate, is_lower_bound=estimate.is_lower_bound or is_bound, caveat=" ".join(caveats).strip())
