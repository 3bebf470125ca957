"""Address samples from a /16 with known servers, sites and pages, without a network."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tests.support.calibration.scoring import Row, bounds, intervals
from webcensus.estimate.addresses.estimates import GIANTS, AddressSample, KnownSite, SampledSite, address_estimates
from webcensus.estimate.intervals import Estimate

FRAME, SERVERS, FURTHER_ADDRESSES, DOWN = 65_536, 6000, 1500, 1200
DRAWN = 3300  # which finds about 300 servers


def counts(repeats: int) -> Iterator[Row]:
    """The frame holds in turn: each server's lowest address, further ones, some that are down at first, nothing."""
    for drawn in (20_000, 300):
        samples = [_sample(seed, drawn)[0] for seed in range(repeats)]
        case = f"{drawn:,} addresses of a /16"
        yield intervals("addresses", case, _of(samples, "addresses"), SERVERS + FURTHER_ADDRESSES)
        yield intervals("servers", case, _of(samples, "servers"), SERVERS)
    samples = [_sample(seed, 20_000)[0] for seed in range(repeats)]
    yield intervals("outages", "a tenth of the silent asked again", _of(samples, "outage_addresses"), DOWN)
    # Virtual hosting: most addresses hold one site, and a few hold hundreds.
    sites = np.random.default_rng(0).zipf(2.5, SERVERS)
    given = [replace(sample, given_factor=sites.mean()) for sample in samples]
    yield intervals("sites", "the factor is given", _of(given, "sites"), sites.sum())
    for case, known in (
        ("the census knows a third of the names", lambda random: random.binomial(sites, 1 / 3)),
        ("the census knows only crowded addresses", lambda _: sites * (sites > 3)),
        ("the census knows no name", lambda _: sites * 0),
    ):
        names = (known(np.random.default_rng(seed)) for seed in range(repeats))
        measured = [
            replace(sample, resolved_sites=int(each.sum()), resolved_addresses=np.count_nonzero(each))
            for sample, each in zip(samples, names, strict=True)
        ]
        yield bounds("sites", case, _of(measured, "sites"), sites.sum())


def pages(name: str, sizes: np.ndarray, repeats: int) -> Iterator[Row]:
    sizes, giants = np.sort(sizes)[::-1], round(GIANTS * SERVERS)
    drawn = [_sample(seed, DRAWN) for seed in range(repeats)]

    def estimates(known: int, cap: int) -> list[Estimate]:
        counted = [KnownSite(int(size), is_capped=False) for size in sizes[:known]]
        samples = [
            replace(
                sample,
                sites=[SampledSite(str(n), min(int(sizes[n]), cap), sizes[n] > cap) for n in servers if n >= known],
                known_sites=counted,
                resolved_sites=known,
                resolved_addresses=known,
            )
            for sample, servers in drawn
        ]
        return _of(samples, "pages")

    yield intervals("pages", f"{name}, the largest 1% known", estimates(giants, sizes[0]), sizes.sum(), 0.92, 1)
    yield bounds("pages", f"{name}, giants unknown", estimates(0, sizes[0]), sizes.sum())
    yield bounds("pages", f"{name}, capped at 50", estimates(0, 50), sizes.sum())


def _sample(seed: int, drawn: int) -> tuple[AddressSample, np.ndarray]:
    places = np.random.default_rng(seed).choice(FRAME, drawn, replace=False)
    servers, silent = places[places < SERVERS], places[places >= SERVERS + FURTHER_ADDRESSES]
    retried = silent[: len(silent) // 10]
    found = {
        "servers": len(servers),
        "addresses": drawn - len(silent),
        "silent": len(silent),
        "retried": len(retried),
        "revived": np.count_nonzero(retried < SERVERS + FURTHER_ADDRESSES + DOWN),
    }
    return AddressSample(FRAME, drawn, found), servers


def _of(samples: list[AddressSample], quantity: str) -> list[Estimate]:
    return [next(each for each in address_estimates(sample) if each.quantity == quantity) for sample in samples]
