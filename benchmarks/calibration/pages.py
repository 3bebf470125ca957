"""Page samples, from a web of many sites and from one that a few sites make up."""

from tests.support.calibration.pages import population, samples
from tests.support.calibration.scoring import Row


def rows(repeats: int = 1000) -> list[Row]:
    cases = ((600, 100), (600, 1000), (60, 200))
    return [row for sites, size in cases for row in samples(f"{sites} sites", population(sites), size, repeats)]
