"""Capture-recapture on the model web and on cnr-2000."""

from benchmarks.calibration.populations import CNR_2000, cnr_pages, model_pages
from tests.support.calibration.lists import assumptions_fail, assumptions_hold
from tests.support.calibration.scoring import Row


def rows(repeats: int = 1000) -> list[Row]:
    populations = [model_pages(), *([cnr_pages()] if CNR_2000.exists() else [])]
    return [
        row for pages in populations for row in (*assumptions_hold(pages, repeats), *assumptions_fail(pages, repeats))
    ]
