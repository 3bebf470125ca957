"""Capture-recapture over seeded lists, through the same choice of estimators and caveats as the warehouse makes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from tests.support.calibration.scoring import Row, bounds, intervals
from webcensus.estimate.intervals import Estimate
from webcensus.estimate.lists.estimates import list_estimates
from webcensus.estimate.lists.overlaps import Groups, Listed, Overlaps

Draw = Callable[[np.random.Generator], Sequence[np.ndarray]]  # for each list, whether it holds each page


@dataclass(frozen=True, eq=False)
class Pages:
    name: str
    in_links: np.ndarray
    sites: np.ndarray  # numbered from 0
    bytes: np.ndarray | None

    def __len__(self) -> int:
        return len(self.in_links)


def assumptions_hold(pages: Pages, repeats: int) -> Iterator[Row]:
    even, popular = np.ones(len(pages)), pages.in_links + 1.0
    for case, uniform, weights, shares, methods in (
        ("a uniform list and a popular one", 1, (even, popular), (0.05, 0.2), ("chapman", "lycos", "bytes")),
        ("the same, sharing about 5", 1, (even, popular), (250 / len(pages), 0.02), ("chapman",)),
        ("a uniform list and two popular ones", 1, (even, popular, popular), (0.05, 0.2, 0.1), ("chapman",)),
        ("three uniform lists of unlike sizes", 3, (even, even, even), (0.2, 0.05, 0.02), ("chao", "loglinear")),
    ):
        yield from _scored(intervals, pages, case, _independent(weights, shares), uniform, methods, repeats)


def assumptions_fail(pages: Pages, repeats: int) -> Iterator[Row]:
    popular, sites = pages.in_links + 1.0, pages.sites.max() + 1
    tenth = _chances(popular, 0.1)

    def copied(random: np.random.Generator) -> Sequence[np.ndarray]:
        first, second, third = _independent([popular] * 3, [0.1] * 3)(random)
        return first, second | (first & (random.random(len(pages)) < 0.4)), third

    def own_favourites(random: np.random.Generator) -> Sequence[np.ndarray]:
        tastes = [random.lognormal(0, 0.7, sites)[pages.sites] for _ in range(2)]
        return [random.random(len(pages)) < 0.15 * taste for taste in tastes]

    def other_sites(random: np.random.Generator) -> Sequence[np.ndarray]:
        place = random.random(sites)[pages.sites]
        return [(random.random(len(pages)) < 0.5) & part for part in (place < 0.6, place > 0.4)]

    def continued(random: np.random.Generator) -> Sequence[np.ndarray]:
        luck = random.random(len(pages))
        return luck < tenth, luck < 2 * tenth

    for case, draw, methods in (
        ("two lists of popular pages", _independent([popular] * 2, (0.1, 0.2)), ("chapman", "bytes")),
        ("four lists of popular pages", _independent([popular] * 4, (0.1, 0.2, 0.05, 0.1)), ("chao", "loglinear")),
        ("three, one partly copied", copied, ("chao", "loglinear")),
        ("two that favour sites at random", own_favourites, ("chapman",)),
        ("two of mostly different sites", other_sites, ("chapman",)),
        ("one list continues the other", continued, ("chapman",)),
    ):
        yield from _scored(bounds, pages, case, draw, 0, methods, repeats)


def _chances(weights: np.ndarray, share: float) -> np.ndarray:
    """Proportional to the weights as far as certainty allows, so that a list holds about `share` of the pages."""
    chances = weights * share / weights.mean()
    for _ in range(20):
        chances = np.minimum(chances * share / chances.mean(), 1)
    return chances


def _independent(weights: Sequence[np.ndarray], shares: Sequence[float]) -> Draw:
    chances = [_chances(*each).astype(np.float32) for each in zip(weights, shares, strict=True)]
    return lambda random: [random.random(len(each), np.float32) < each for each in chances]


def _scored(
    score: Callable[..., Row], pages: Pages, case: str, draw: Draw, uniform: int, methods: Sequence[str], repeats: int
) -> Iterator[Row]:
    runs = [_estimates(pages, draw(np.random.default_rng(seed)), uniform) for seed in range(repeats)]
    for method in methods:
        if method != "bytes":
            yield score(method, f"{pages.name}, {case}", [run.get(method, run["first"]) for run in runs], len(pages))
        elif pages.bytes is not None:
            yield score(method, f"{pages.name}, {case}", [run[method] for run in runs], pages.bytes.sum())


def _estimates(pages: Pages, held: Sequence[np.ndarray], uniform: int) -> dict[str, Estimate]:
    cells = 1 << len(held)
    patterns = sum(each.astype(np.uint8) << number for number, each in enumerate(held))
    seen = np.flatnonzero(patterns)
    patterns, sizes = patterns[seen].astype(np.int64), np.zeros((cells, 3))
    if pages.bytes is not None:
        sizes = np.column_stack([np.bincount(patterns, pages.bytes[seen] ** float(power), cells) for power in range(3)])
    items = np.bincount(pages.sites[seen] * cells + patterns)
    found = np.flatnonzero(items)
    sites = Groups([f"site {n}" for n in range(pages.sites.max() + 1)], found // cells, found % cells, items[found])
    lists = [Listed(f"list {number}", is_uniform=number < uniform) for number in range(len(held))]
    estimates = list_estimates(
        Overlaps(lists, np.bincount(patterns, minlength=cells) * 1.0, sizes, {"site": sites}), "urls"
    )
    named = {each.method if each.quantity == "urls" else "bytes": each for each in estimates if not each.subject}
    return named | {"first": estimates[0]}
