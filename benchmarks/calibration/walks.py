"""Bias and coverage of the random-walk estimators over seeded repeats, through the product's own walker.

Each repeat is four walks from random seeds, which stop when they have made a fetch for every tenth page.
`bias` is the mean relative error of the figure given, which is the lower bound where there is no other. `coverage` is
the share of the intervals or bounds given that hold the truth. Over 200 repeats it has a standard error of 1.5 points.

    python -m benchmarks.calibration.walks [REPEATS] [CASE...]
"""

import gc
import math
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from statistics import fmean

from benchmarks.calibration.walk_webs import CNR_2000, WALKS, EvenWorld, Web, cnr_2000, model_web, walked
from webcensus.demo.world import World
from webcensus.estimate.walks.checks import MOST_R_HAT, Checks, checks_of
from webcensus.estimate.walks.estimates import WalkEstimate, mean_of, shares_of, size_of, uniform_pages
from webcensus.estimate.walks.sample import sample_from_steps
from webcensus.estimate.walks.walking import NO_INDEX, Index

Row = dict[str, object]

REPEATS = 200
FIRST_SEED = 1000  # thresholds were chosen on lower seeds
LARGE, SMALL = 4000, 1000  # sites
BASE_SHARE = 0.3
SECTOR = "commercial"
MISSED = "MISSED"


@dataclass(frozen=True)
class Run:
    checks: Checks
    size: WalkEstimate
    links: WalkEstimate
    shares: dict[str, WalkEstimate]
    listed: int  # pages in the uniform list
    listed_in_base: int


def rows(repeats: int = REPEATS, cases: Sequence[str] = ()) -> list[Row]:
    """A note that holds `MISSED` names a target that was not met."""
    return [row for name, case in CASES.items() if not cases or name in cases for row in case(repeats)]


@cache
def _model(sites: int) -> Web:
    return model_web(World(size=sites))


def _known(repeats: int) -> Iterator[Row]:
    yield from _assumptions_hold("model web", _model(LARGE), repeats)


def _even(repeats: int) -> Iterator[Row]:
    yield from _assumptions_hold("model web of even sites", model_web(EvenWorld(size=LARGE)), repeats)


def _nearly_known(repeats: int) -> Iterator[Row]:
    web = _model(LARGE)
    index = web.index_of(web.crawled(len(web.links) * 9 // 10))
    yield from _assumptions_fail("model web, index of 90% of pages", web, index, _base_of(web), repeats)


def _unknown(repeats: int) -> Iterator[Row]:
    web, aged = _model(SMALL), model_web(World(size=SMALL, age=1))
    base, half = _base_of(web), web.index_of(web.crawled(len(web.links) // 2))
    yield from _assumptions_fail("model web, no index", web, NO_INDEX, base, repeats)
    yield from _assumptions_fail("model web, index of half the pages", web, half, base, repeats)
    yield from _assumptions_fail("model web, stale index and base", aged, web.index_of(list(web.links)), base, repeats)


def _unmixed(repeats: int) -> Iterator[Row]:
    if not CNR_2000.exists():
        yield _row("walk convergence", "cnr-2000", 0, None, None, f"{MISSED}: needs the public data in ../shared")
        return
    web = cnr_2000()
    case, runs = (
        _named("cnr-2000, in-links known", web),
        _runs(web, web.index_of(list(web.links)), _base_of(web), repeats),
    )
    caught = fmean(not run.checks.has_mixed for run in runs)
    by_r_hat = fmean((run.checks.r_hat or 0) > MOST_R_HAT for run in runs)
    note = f"{caught:.1%} say that they have not mixed{_target(caught, 0.9)}; R-hat alone catches {by_r_hat:.1%}"
    yield _row("walk convergence", case, repeats, None, None, note)
    yield _guarded_size(case, runs, len(web.links))


CASES: dict[str, Callable[[int], Iterator[Row]]] = {
    "known": _known,
    "even": _even,
    "nearly-known": _nearly_known,
    "unknown": _unknown,
    "unmixed": _unmixed,
}


def _base_of(web: Web) -> set[str]:
    return set(web.crawled(int(len(web.links) * BASE_SHARE)))


def _runs(web: Web, index: Index, base: set[str], repeats: int) -> list[Run]:
    gc.freeze()  # or each collection goes through the whole web
    try:
        return [_run(web, index, base, seed) for seed in range(FIRST_SEED, FIRST_SEED + repeats)]
    finally:
        gc.unfreeze()


def _run(web: Web, index: Index, base: set[str], seed: int) -> Run:
    steps = walked(web, index, Random(seed).sample(web.seeds, 2 * WALKS), len(web.links) // 10, seed)
    columns = list(zip(*steps, strict=True))
    sample, urls = sample_from_steps(*columns), columns[2]
    listed = uniform_pages(sample)
    return Run(
        checks_of(sample),
        size_of(sample, [url in base for url in urls], len(base)),
        mean_of(sample, [web.links[url] for url in urls]),
        shares_of(sample, [web.sectors[url] for url in urls]) if web.sectors else {},
        len(listed),
        len(base.intersection(listed)),
    )


def _assumptions_hold(name: str, web: Web, repeats: int) -> Iterator[Row]:
    case, base = _named(f"{name}, in-links known", web), _base_of(web)
    runs, pages = _runs(web, web.index_of(list(web.links)), base, repeats), len(web.links)
    yield _intervals("walk size", case, [run.size for run in runs], pages, within=0.15)
    yield _intervals("walk mean links", case, [run.links for run in runs], fmean(web.links.values()), within=0.05)
    shares = {sector: fmean(each == sector for each in web.sectors.values()) for sector in set(web.sectors.values())}
    yield _intervals(f"walk share, {SECTOR}", case, [run.shares[SECTOR] for run in runs], shares[SECTOR])
    given = [(each, shares[sector]) for run in runs for sector, each in run.shares.items() if each.high is not None]
    coverage = _mean([_holds(each, truth) for each, truth in given])
    worst = min(_mean([_holds(each, truth) for each, truth in given if truth == one]) or 0 for one in shares.values())
    note = f"{len(shares)} sectors pooled{_target(coverage, 0.93, 0.97)}; the worst covers {worst:.1%}"
    yield _row("walk share, every sector", case, repeats, _mean([_error(*each) for each in given]), coverage, note)
    yield _uniform_lists(case, runs, len(base) / pages)


def _assumptions_fail(name: str, web: Web, index: Index, base: set[str], repeats: int) -> Iterator[Row]:
    yield _guarded_size(_named(name, web), _runs(web, index, base, repeats), len(web.links))


def _intervals(name: str, case: str, estimates: list[WalkEstimate], truth: float, within: float | None = None) -> Row:
    given = [each for each in estimates if each.high is not None]
    coverage = _mean([_holds(each, truth) for each in given])
    note = f"withheld in {1 - len(given) / len(estimates):.1%}; coverage{_target(coverage, 0.93, 0.97)}"
    if within:
        near = sum(abs(_error(each, truth)) <= within for each in given) / len(estimates)
        note += f"; {near:.1%} of all runs within {within:.0%}{_target(near, 0.9)}"
    return _row(name, case, len(estimates), _mean([_error(each, truth) for each in given]), coverage, note)


def _uniform_lists(case: str, runs: list[Run], truth: float) -> Row:
    """Capture-recapture takes a list's overlap as binomial, so test that: is it within 1.96 standard errors?"""
    lists = [(run.listed_in_base / run.listed, run.listed) for run in runs if run.listed]
    coverage = _mean([abs(share - truth) <= 1.96 * math.sqrt(truth * (1 - truth) / count) for share, count in lists])
    note = f"overlap with the base; {_mean([count for _, count in lists]) or 0:.0f} pages a list"
    bias = _mean([share / truth - 1 for share, _ in lists])
    return _row("walk uniform list", case, len(runs), bias, coverage, note + _target(coverage, 0.93, 0.97))


def _guarded_size(case: str, runs: list[Run], truth: int) -> Row:
    """Whatever is said, a bound or an interval, must hold."""
    sizes = [run.size for run in runs]
    given, coverage = [each for each in sizes if each.high is not None], fmean(_holds(each, truth) for each in sizes)
    bias = fmean((each.value or each.low or 0) / truth - 1 for each in sizes)
    note = f"only a lower bound in {1 - len(given) / len(sizes):.1%}; coverage{_target(coverage, 0.95)}"
    if given:
        note += f"; of {len(given)} intervals given, {sum(_holds(each, truth) for each in given)} hold"
    return _row("walk size", case, len(runs), bias, coverage, note)


def _holds(estimate: WalkEstimate, truth: float) -> bool:
    return (estimate.low or 0) <= truth <= (math.inf if estimate.high is None else estimate.high)


def _error(estimate: WalkEstimate, truth: float) -> float:
    return (estimate.value or 0) / truth - 1


def _mean(values: Sequence[float]) -> float | None:
    return fmean(values) if values else None


def _named(name: str, web: Web) -> str:
    return f"{name} ({len(web.links):,} pages)"


def _target(share: float | None, least: float, most: float = 1) -> str:
    wanted = f"{least:.0%}" if most == 1 else f"{least:.0%} to {most:.0%}"
    return f" (target {wanted})" if share is not None and least <= share <= most else f" ({MISSED} {wanted})"


def _row(estimator: str, case: str, repeats: int, bias: float | None, coverage: float | None, note: str) -> Row:
    return {"estimator": estimator, "case": case, "repeats": repeats, "bias": bias, "coverage": coverage, "note": note}


def main(arguments: list[str]) -> int:
    if unknown := set(arguments[1:]) - set(CASES):
        sys.exit(f"No case {', '.join(sorted(unknown))}: choose from {', '.join(CASES)}.")
    found = rows(int(arguments[0]) if arguments else REPEATS, arguments[1:])
    for row in found:
        print(*(f"{value:.3f}" if isinstance(value, float) else value for value in row.values()), sep=" | ")
    return any(MISSED in str(row["note"]) for row in found)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
