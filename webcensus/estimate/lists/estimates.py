"""Which capture-recapture estimates some lists allow, and what must be said of each."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, permutations

from webcensus.estimate.intervals import Estimate, Interval
from webcensus.estimate.lists import loglinear
from webcensus.estimate.lists.overlaps import Overlaps
from webcensus.estimate.lists.populations import difference_among, low_by_groups
from webcensus.estimate.lists.recapture import chao, chapman, lycos_ratio
from webcensus.estimate.proportions import Z

_NEARLY_ALL = 0.98
_LOWER_BOUND = (
    "Likely a lower bound, interval included: lists tend to hold the same well-known items, which inflates their "
    "overlap. It would be too high if they avoid each other, as lists of old and of new pages do."
)
_MODEL_BOUND = "Likely a lower bound, but a model can overshoot: rely on the low end of its interval only."


def list_estimates(overlaps: Overlaps, quantity: str) -> list[Estimate]:
    """The estimate to go by comes first."""
    pairs = list(_pairs(overlaps, quantity))
    kept, notes = _independent(overlaps)
    if reason := _objection(kept, quantity, pairs):
        methods = ("chapman", "lycos") if len(overlaps.lists) == 2 else ("chao", "loglinear")
        found = [Estimate(method, quantity, None, overlaps.seen, None, reason) for method in methods]
    else:
        found = _of_two(kept, quantity) if len(kept.lists) == 2 else _of_many(kept, quantity)
        low = low_by_groups(kept)
        found = [_no_higher_than(low, each) if each.is_lower_bound and not each.subject else each for each in found]
        found += _bytes(kept, found[0]) if quantity == "urls" else []
    return [replace(each, caveat=" ".join([*notes, each.caveat])) for each in found] + pairs


def _no_higher_than(low: float, bound: Estimate) -> Estimate:
    return replace(bound, interval=bound.interval and bound.interval._replace(low=min(bound.interval.low, low)))


def _pairs(overlaps: Overlaps, quantity: str) -> Iterator[Estimate]:
    for a, b in combinations(range(len(overlaps.lists)), 2):
        first, second, shared = (int(overlaps.shared[cell]) for cell in ((a, a), (b, b), (a, b)))
        total = chapman(first, second, shared) if 0 < shared < min(first, second) else None
        subject = f"{overlaps.lists[a].name} and {overlaps.lists[b].name}"
        yield Estimate("chapman", quantity, total, first + second - shared, shared, subject=subject)


def _independent(overlaps: Overlaps) -> tuple[Overlaps, list[str]]:
    """The lists that tell something new, and why each other one does not."""
    for small, large in permutations(reversed(range(len(overlaps.lists))), 2):
        if note := _dependence(overlaps, small, large):
            kept, notes = _independent(overlaps.without(small))
            return kept, [f"{note}; it is left out.", *notes]
    return overlaps, []


def _dependence(overlaps: Overlaps, small: int, large: int) -> str | None:
    lesser, greater = overlaps.lists[small], overlaps.lists[large]
    size, shared = overlaps.shared[small, small], overlaps.shared[small, large]
    if size > overlaps.shared[large, large]:
        return None
    if not size:
        return f"{lesser.name} holds nothing that counts"
    if lesser.origins & greater.origins:
        return f"{lesser.name} comes from the same crawl as {greater.name}, which merely continues it"
    if shared >= size * (1 if lesser.is_uniform else _NEARLY_ALL):
        return (
            f"{lesser.name} is {'' if shared == size else 'almost '}contained in {greater.name}, which either is "
            "complete or was not made independently"
        )
    return None


def _objection(overlaps: Overlaps, quantity: str, pairs: list[Estimate]) -> str | None:
    if len(overlaps.lists) < 2:
        return "That leaves nothing to compare."
    if overlaps.seen == overlaps.shared.trace():
        return "The lists have no overlap, so nothing bounds the total. Use longer lists, or a coarser --unit."
    difference = difference_among(overlaps)
    if not difference:
        return None
    totals = [pair.interval.estimate for pair in pairs if pair.interval]
    spread = f"Pairs of them give anything from {min(totals):,.0f} to {max(totals):,.0f}" if totals[1:] else ""
    spread = spread or "".join(f"Taken as one they would give {total:,.0f}" for total in totals)
    return (
        f"The lists describe different populations: {difference.share:.0%} of "
        f"{overlaps.lists[difference.holder].name} lies in {difference.level}s where "
        f"{overlaps.lists[difference.blind].name} has next to nothing, such as {', '.join(difference.examples)}. "
        + f"{spread}, with {overlaps.seen:,} {quantity.replace('urls', 'URLs')} seen. " * bool(spread)
        + "Cut them to one population with --within."
    )


def _assumption(overlaps: Overlaps) -> str:
    names = " and ".join(overlaps.lists[number].name for number in overlaps.uniform)
    return f"Holds if {names} gave every item the same chance, whatever the other lists hold."


def _of_two(overlaps: Overlaps, quantity: str) -> list[Estimate]:
    first, second, shared = (int(overlaps.shared[cell]) for cell in ((0, 0), (1, 1), (0, 1)))
    is_bound = not overlaps.uniform
    caveat = _LOWER_BOUND if is_bound else _assumption(overlaps)
    return [
        Estimate(method, quantity, estimator(first, second, shared), overlaps.seen, shared, caveat, is_bound)
        for method, estimator in (("chapman", chapman), ("lycos", lycos_ratio))
    ]


def _of_many(overlaps: Overlaps, quantity: str) -> list[Estimate]:
    uniform, cells, times = overlaps.uniform, overlaps.cells, overlaps.holders.sum(axis=1)
    is_bound, repeated = len(uniform) < len(overlaps.lists), int(cells[times > 1].sum())
    caveat = _LOWER_BOUND if is_bound else _assumption(overlaps)
    plain = Estimate("chao", quantity, None, overlaps.seen, repeated, caveat, is_bound)
    if twice := int(cells[times == 2].sum()):
        by_chao = replace(plain, interval=chao(overlaps.seen, list(map(int, cells[times == 1])), twice))
    else:
        by_chao = replace(plain, caveat="No item is in exactly two lists, which Chao's estimator needs.")
    by_model, *models = _by_models(overlaps, replace(plain, method="loglinear"))
    # Chao's bound is the safer while lists may share favourites; a model uses uniform lists better.
    found = [by_chao, by_model] if is_bound else [by_model, by_chao]
    if uniform and is_bound:
        in_sample, in_rest = overlaps.in_any(uniform), overlaps.in_any(set(range(len(overlaps.lists))) - set(uniform))
        sample, rest, shared = (int(cells[part].sum()) for part in (in_sample, in_rest, in_sample & in_rest))
        if shared:
            total = chapman(sample, rest, shared)
            found.insert(0, Estimate("chapman", quantity, total, overlaps.seen, shared, _assumption(overlaps)))
    found = [each.unless_degenerate() for each in found]
    return [*sorted(found, key=lambda each: each.interval is None), *models]


def _by_models(overlaps: Overlaps, plain: Estimate) -> list[Estimate]:
    """The chosen model, and then as details those that were compared with it."""
    path, names = loglinear.selection(overlaps.cells), [each.name for each in overlaps.lists]
    every_pair = list(combinations(range(len(names)), 2))
    totals = {"independent lists": path[0].total}
    for step, fit in enumerate(path[1:], 1):
        added = " with ".join(names[number] for number in fit.pairs[-1]) if fit.pairs else "unequal popularity"
        totals[f"step {step}: {added}"] = fit.total
    if len(path[-1].pairs) < len(every_pair):
        totals["every pair dependent"] = loglinear.fitted(overlaps.cells, every_pair).total
    # M0 mistakes lists of unlike sizes for a small overlap.
    if overlaps.shared.diagonal().max() <= 3 * overlaps.shared.diagonal().min():
        totals["equal chances (M0)"] = loglinear.equal_chances(overlaps.cells)
    details = [replace(plain, interval=total, subject=name) for name, total in totals.items() if total]
    # Uniform samples are independent by their nature, and a dependence found among them would be chance.
    chosen = path[-1 if plain.is_lower_bound else 0].total
    if not chosen:
        return [replace(plain, caveat="The lists overlap too little to fit a model."), *details]
    if plain.is_lower_bound:
        # A dependence that is really unequal popularity can carry a model past the truth.
        chosen = chosen._replace(low=min(fit.total.low for fit in path if fit.total))
    figures = [total.estimate for total in totals.values() if total]
    spread = f" The {len(figures)} log-linear models compared give {min(figures):,.0f} to {max(figures):,.0f}."
    caveat = _MODEL_BOUND if plain.is_lower_bound else plain.caveat
    return [replace(plain, interval=chosen, caveat=caveat + spread * (len(figures) > 1)), *details]


def _bytes(overlaps: Overlaps, pages: Estimate) -> list[Estimate]:
    """The number of pages times their mean size, which only a uniform sample gives without bias."""
    in_sample = overlaps.in_any(overlaps.uniform)
    is_fair = overlaps.sizes[in_sample, 0].sum() >= max(_NEARLY_ALL * overlaps.cells[in_sample].sum(), 2)
    count, total, squares = map(float, (overlaps.sizes[in_sample] if is_fair else overlaps.sizes).sum(axis=0))
    if not total or not pages.interval:
        return []
    mean, seen = total / count, float(overlaps.sizes[:, 1].sum())
    spread = math.exp(Z * math.sqrt(max(squares / total**2 - 1 / count, 0)))
    product = pages.interval.times(Interval(mean, mean / spread, mean * spread))
    caveat = f"The URLs times {mean:,.0f} bytes, the mean of the {count:,.0f} whose size is known."
    if is_fair and not pages.is_lower_bound:
        interval = Interval(*(max(value, seen) for value in product))
        return [Estimate(pages.method, "bytes", interval, seen, count, caveat)]
    caveat += " Likely a lower bound; as unseen pages may be smaller, the interval starts at the bytes seen."
    interval = Interval(max(product.estimate, seen), seen, max(product.high, seen))
    return [Estimate(pages.method, "bytes", interval, seen, count, caveat, is_lower_bound=True)]
