"""What each way of finding subjects answers with."""

from typing import NamedTuple

import numpy as np

from webcensus.web.graphs import Floats, Ids

UNSURE = -1


class Guesses(NamedTuple):
    subjects: Ids  # a number for each site, or UNSURE
    confidences: Floats


def likeliest(confidences: Floats, least: float) -> Guesses:
    """From a row a site and a column a subject. A draw is no answer."""
    best = confidences.max(axis=1)
    is_sure = (best >= least) & ((confidences == best[:, None]).sum(axis=1) == 1)
    return Guesses(np.where(is_sure, confidences.argmax(axis=1), UNSURE), best)
