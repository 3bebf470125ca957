"""How long URLs last, from checks that tell only between which two ages each one died."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
import scipy  # its parts load when they are first used, which a panel without ages never does
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Ids = NDArray[np.intp]

MOST_AGES = 50
EXACT_AGES = 12
RESAMPLES = 300
FEWEST_URLS = 30
FEWEST_OF_EACH_FATE = 5
FEWEST_SITES = 5
_MOST_UNITS = 2000
_TINY = 1e-12


class Point(NamedTuple):
    age: float
    surviving: float
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class HalfLife:
    """In years, with a 95% interval. `high` is None if the ages seen set no upper limit.

    The basis is `observed` if the curve crosses one half between two ages seen. If it does so before the first or
    after the last, the basis is `constant_rate`: the figures hold only if URLs die at the same rate at every age.
    """

    years: float | None = None
    low: float | None = None
    high: float | None = None
    basis: Literal["observed", "constant_rate"] | None = None
    withheld: Literal["nothing_died", "everything_died", "too_few"] | None = None


@dataclass(frozen=True, slots=True)
class Survival:
    curve: list[Point]
    half_life: HalfLife
    # With too few sites to compare, URLs count as independent, and the intervals speak only for the sites at hand.
    resampled: Literal["sites", "urls"]


def survival(alive_at: ArrayLike, dead_at: ArrayLike, sites: ArrayLike, seed: int = 0) -> Survival:
    """Turnbull's estimate, from each URL's last age known alive, first age found dead (or infinity) and site.

    A URL that was never seen after age 0, or whose ages are out of order, says nothing and is left out.
    """
    alive, dead = np.asarray(alive_at, dtype=np.float64), np.asarray(dead_at, dtype=np.float64)
    is_telling = (alive >= 0) & (alive < dead) & ((alive > 0) | np.isfinite(dead))
    alive, dead = alive[is_telling], dead[is_telling]
    if not len(alive):
        return Survival([], HalfLife(withheld="too_few"), "urls")
    units = np.unique(np.asarray(sites)[is_telling], return_inverse=True)[1]
    has_enough_sites = units.max() + 1 >= FEWEST_SITES
    ages, lefts, rights = _on_a_grid(alive, dead)
    if not has_enough_sites:
        units = np.argsort(np.lexsort((rights, lefts)))
    curves = _resampled_curves(lefts, rights, units, len(ages), np.random.default_rng(seed))
    low, high = _band(curves, lefts, rights, units)
    curve = [Point(*row) for row in np.column_stack((ages, curves[0], low, high)).tolist()]
    half_life = _withheld(alive, dead) or _half_life(ages, curves[0], low, high)
    return Survival(curve, half_life, "sites" if has_enough_sites else "urls")


def _on_a_grid(alive: Floats, dead: Floats) -> tuple[Floats, Ids, Ids]:
    """The ages, and each URL's two as places among them: 0 is birth, and the place after the last age is never.

    Ages are pooled to about the cube root of the number of URLs. On a finer grid the estimate is ragged, and
    resampling misjudges its error.
    """
    was_alive, died = alive > 0, np.isfinite(dead)
    seen = np.sort(np.concatenate((alive[was_alive], dead[died])))
    most = int(np.clip(np.cbrt(len(alive)), EXACT_AGES, MOST_AGES))
    ages = np.unique(seen)
    if len(ages) > most:
        ages = np.unique(np.quantile(seen, (np.arange(most) + 0.5) / most, method="inverted_cdf"))
    borders = (ages[1:] + ages[:-1]) / 2
    if len(ages) < len(np.unique(seen)):
        pools = borders.searchsorted(seen)
        ages = np.bincount(pools, seen) / np.bincount(pools)
    lefts = np.where(was_alive, borders.searchsorted(alive) + 1, 0)
    rights = np.where(died, borders.searchsorted(dead) + 1, len(ages) + 1)
    # Two checks in one pool: the death goes to the side of the pool's age on which it more likely lay.
    is_pinched = lefts == rights
    is_early = (alive + dead) / 2 <= ages[lefts - 1]
    return ages, lefts - (is_pinched & is_early), rights + (is_pinched & ~is_early)


def _resampled_curves(lefts: Ids, rights: Ids, units: Ids, ages: int, rng: np.random.Generator) -> Floats:
    """The estimate, then one row for each random weighting of the units (Rubin's Bayesian bootstrap)."""
    spans, span_of = np.unique(lefts * (ages + 2) + rights, return_inverse=True)
    bundles = rng.permutation(units.max() + 1)[units] % _MOST_UNITS  # bundles of independent units are independent
    counts = scipy.sparse.csr_array((np.ones(len(units)), (bundles, span_of)))
    weights = rng.exponential(size=(RESAMPLES + 1, counts.shape[0]))
    weights[0] = 1
    span_lefts, span_rights = np.divmod(spans, ages + 2)
    return 1 - _turnbull(span_lefts, span_rights, weights @ counts, ages)[:, 1:-1]


def _turnbull(lefts: Ids, rights: Ids, counts: Floats, ages: int) -> Floats:
    """For each row of counts of the spans, the share dead at each place that makes them likeliest.

    Turnbull's own iteration needs thousands of rounds. Alternating it with a convex minorant step, as Wellner and
    Zhan (1997) do, takes tens.
    """
    places = np.arange(ages + 2)
    ends = (places == rights[:, None]).astype(np.float64) - (places == lefts[:, None])
    covers = ((places > lefts[:, None]) & (places <= rights[:, None])).astype(np.float64)
    counts = counts / counts.sum(axis=1, keepdims=True)
    shares = np.tile(places / (ages + 1), (len(counts), 1))
    moving = np.arange(len(counts))
    for _ in range(200):
        before, weights = shares[moving], counts[moving]
        after = _minorant_step(before, weights, ends)
        masses = np.diff(after, prepend=0) * ((weights / _chances(after, ends)) @ covers)
        shares[moving] = after = np.cumsum(masses, axis=1)
        moving = moving[np.abs(after - before).max(axis=1) > np.where(moving, 1e-5, 1e-9)]
        if not len(moving):
            break
    return np.clip(shares, 0, 1).round(9)


def _chances(shares: Floats, ends: Floats) -> Floats:
    return np.maximum(shares @ ends.T, _TINY)


def _minorant_step(shares: Floats, weights: Floats, ends: Floats) -> Floats:
    """A Newton step on each share alone, put back in order, and shortened until it does no harm."""
    chances, inner = _chances(shares, ends), ends[:, 1:-1]
    curvature = np.maximum((weights / chances**2) @ np.abs(inner), _TINY)
    wanted = shares[:, 1:-1] + (weights / chances) @ inner / curvature  # within -1 and 2
    apart = 4 * np.arange(len(shares))[:, None]  # so that one regression orders every row
    fitted = scipy.optimize.isotonic_regression((wanted + apart).ravel(), weights=curvature.ravel())
    ordered = fitted.x.reshape(wanted.shape)
    step = np.pad(np.clip(ordered - apart, 0, 1) - shares[:, 1:-1], ((0, 0), (1, 1)))
    for _ in range(8):
        ratios = _chances(shares + step, ends) / chances
        is_harmful = ((weights * np.log(ratios)).sum(axis=1) < -_TINY) | (ratios.min(axis=1) < 0.01)
        if not is_harmful.any():
            break
        step[is_harmful] /= 2
    else:
        step[is_harmful] = 0
    return np.asarray(shares + step)


def _band(curves: Floats, lefts: Ids, rights: Ids, units: Ids) -> tuple[Floats, Floats]:
    """Wilson's interval, on the number of independent URLs that would vary as the resamples do.

    Where all are alive or all dead, resamples do not vary, and the units that bear witness are counted instead.
    """
    share, unit_count = curves[0], _effective_count(units)
    # Exponential weights understate the variance of a mean of n by (n - 1) / (n + 1).
    variance = ((curves[1:] - share) ** 2).mean(axis=0) * (unit_count + 1) / max(unit_count - 1, 1)
    sizes = share * (1 - share) / np.maximum(variance, _TINY)
    for place in np.flatnonzero((variance < _TINY) | (share * (1 - share) < 1e-6)) + 1:
        sizes[place - 1] = _effective_count(units[(lefts >= place) | (rights <= place)])
    spread = scipy.special.stdtrit(max(unit_count - 1, 1), 0.975) ** 2 / sizes
    centre, reach = share + spread / 2, np.sqrt(spread * share * (1 - share) + spread**2 / 4)
    return np.clip((centre - reach) / (1 + spread), 0, share), np.clip((centre + reach) / (1 + spread), share, 1)


def _effective_count(units: Ids) -> float:
    """Kish's: a few large units among many small ones count as few."""
    sizes = np.bincount(units).astype(np.float64)
    return float(sizes.sum() ** 2 / (sizes**2).sum()) if len(units) else 1.0


def _withheld(alive: Floats, dead: Floats) -> HalfLife | None:
    deaths, sightings = int(np.isfinite(dead).sum()), int((alive > 0).sum())
    if len(alive) >= FEWEST_URLS and not (deaths and sightings):
        return HalfLife(withheld="everything_died" if deaths else "nothing_died")
    if len(alive) < FEWEST_URLS or min(deaths, sightings) < FEWEST_OF_EACH_FATE:
        return HalfLife(withheld="too_few")
    return None


def _half_life(ages: Floats, shares: Floats, low: Floats, high: Floats) -> HalfLife:
    """The interval holds the ages at which the band holds one half (Brookmeyer and Crowley)."""
    if shares[0] >= 0.5 >= shares[-1] and len(ages) > 1:
        latest = None if high[-1] > 0.5 else _crossing(ages, np.maximum.accumulate(high[::-1])[::-1])
        return HalfLife(_crossing(ages, shares), _crossing(ages, low), latest, "observed")
    nearest = 0 if shares[0] < 0.5 else -1
    if not 0 < shares[nearest] < 1:
        return HalfLife(withheld="too_few")
    years, earliest, latest = (
        float(ages[nearest] / -np.log2(np.clip(curve[nearest], _TINY, 1 - _TINY))) for curve in (shares, low, high)
    )
    return HalfLife(years, earliest, latest, "constant_rate")


def _crossing(ages: Floats, shares: Floats) -> float:
    """Where a curve first falls to one half, at a constant rate between neighbouring ages."""
    ages, shares = np.append(0, ages), np.append(1, shares)
    after = int(np.argmax(shares <= 0.5))
    around = slice(after - 1, after + 1)
    halvings = -np.log2(np.maximum(shares[around], 0.01))  # no rate leads to 0
    return float(np.interp(1, halvings, ages[around]))
