"""The coverage sentence on the model web and on cnr-2000."""

from benchmarks.calibration.populations import CNR_2000, cnr_pages, model_pages
from tests.support.calibration.coverage import lists_and_sitemaps, samples, stopped_crawls
from tests.support.calibration.scoring import Row
from webcensus.demo.survey import survey
from webcensus.demo.world import World


def rows(repeats: int = 1000) -> list[Row]:
    populations = [model_pages(), *([cnr_pages()] if CNR_2000.exists() else [])]
    found = [row for pages in populations for row in (*samples(pages, repeats), *lists_and_sitemaps(pages, repeats))]
    return [*found, *stopped_crawls(survey(World()), repeats)]
