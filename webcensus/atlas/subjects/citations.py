"""Whether the sites that cite an unread site are evidence of its subject."""

import numpy as np
from scipy.sparse import csr_array
from scipy.special import bdtrc

from webcensus.atlas.subjects.guesses import UNSURE, Guesses
from webcensus.atlas.ties import rows_of
from webcensus.web.graphs import Ids

_LEAST_CITERS = 2  # however many links one site casts, they are one opinion
_MOST_CHANCE = 0.05


def without_chance_citations(guesses: Guesses, ties: csr_array, known: Ids, unread: Ids) -> Guesses:
    """An unread site keeps its guess only if that subject's sites cite it more than their share of all citing explains.

    Sites of every subject cite a shop or an encyclopedia, so where most are about computing, most of its citers are.
    """
    cited = csr_array(ties[unread])
    citers = known[cited.indices]
    rows, citers = rows_of(cited)[citers != UNSURE], citers[citers != UNSURE]
    guessed = guesses.subjects[unread]
    everyone = np.bincount(rows, minlength=len(unread))
    agreeing = np.bincount(rows[citers == guessed[rows]], minlength=len(unread))
    # A subject's share is of the classed sites or of their citations, whichever explains more.
    subjects = int(known.max(initial=0)) + 1
    tallies = [np.bincount(each, minlength=subjects) for each in (known[known != UNSURE], citers)]
    shares = np.max([tally / max(tally.sum(), 1) for tally in tallies], axis=0)
    # The binomial tail, times the number of subjects that could have come out ahead (Bonferroni).
    chance = bdtrc(agreeing - 1, everyone, shares[guessed]) * np.count_nonzero(shares)
    kept = guesses.subjects.copy()
    kept[unread[(agreeing < _LEAST_CITERS) | (chance > _MOST_CHANCE)]] = UNSURE
    return Guesses(kept, guesses.confidences)
