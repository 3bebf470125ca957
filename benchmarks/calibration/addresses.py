"""Address samples, with the sizes of sites taken from the model web and from cnr-2000."""

import numpy as np

from benchmarks.calibration.populations import CNR_2000, cnr_pages
from tests.support.calibration.addresses import SERVERS, counts, pages
from tests.support.calibration.scoring import Row
from webcensus.demo.world import World


def rows(repeats: int = 1000) -> list[Row]:
    sizes = {"model web": np.array([site.size for site in World(size=SERVERS).sites])}
    if CNR_2000.exists():
        sizes["cnr-2000's in-degrees as sizes"] = np.random.default_rng(0).choice(cnr_pages().in_links + 1, SERVERS)
    return [*counts(repeats), *(row for name, each in sizes.items() for row in pages(name, each, repeats))]
