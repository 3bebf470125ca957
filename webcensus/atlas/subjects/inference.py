"""Each site's subject: as given, else from its text, else from its links."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from scipy.sparse import csr_array

from webcensus.atlas.subjects.by_examples import Examples
from webcensus.atlas.subjects.by_links import guess_by_links
from webcensus.atlas.subjects.by_words import WordLists
from webcensus.atlas.subjects.citations import without_chance_citations
from webcensus.atlas.subjects.guesses import UNSURE, Guesses
from webcensus.atlas.subjects.site_terms import SiteText
from webcensus.web.graphs import Ids

Reader = Callable[[Ids], Iterator[SiteText]]  # the texts of these sites, whose numbers ascend

MOST_SUBJECTS = 50
_MOST_EXAMPLES = 20_000
_MOST_OTHERS = 2_000
_BATCH = 1_000


@dataclass(frozen=True)
class Subject:
    name: str
    confidence: float
    basis: str  # `given`, `examples`, `words` or `links`


def subjects_of(
    given: Mapping[int, Sequence[str]],
    with_text: Ids,
    read: Reader,
    ties: csr_array,
    built_in: Mapping[str, str],
    unread: Sequence[int] = (),
) -> dict[int, Subject]:
    """Sites that are left out are unsure. Two subjects of the user's own take the place of the built-in ones."""
    found = {site: Subject(min(names), 1.0, "given") for site, names in given.items()}
    counts = Counter(name for site in sorted(given) for name in sorted(given[site]))
    taught = [name for name, _ in counts.most_common(MOST_SUBJECTS)]

    def note(sites: Ids, guesses: Guesses, names: Sequence[str], basis: str) -> None:
        for site, number, confidence in zip(sites.tolist(), *(column.tolist() for column in guesses), strict=True):
            if number != UNSURE:
                found.setdefault(site, Subject(names[number], round(confidence, 3), basis))

    def by_text(guess: Callable[[Sequence[SiteText]], Guesses], names: Sequence[str], basis: str) -> None:
        sites = np.setdiff1d(with_text, list(found))
        texts = read(sites)
        for start in range(0, len(sites), _BATCH):
            note(sites[start : start + _BATCH], guess(list(islice(texts, _BATCH))), names, basis)

    lists = None
    if sum(name.lower() not in built_in for name in counts) < 2:
        spelling = {name.lower(): name for name in reversed(taught)}
        lists = WordLists({spelling.get(name, name): words for name, words in built_in.items()})
    examples = _thinned(np.intersect1d(with_text, list(given)).astype(np.int64), _MOST_EXAMPLES)
    if len(examples):
        labels = np.array([[name in given[site] for name in taught] for site in examples.tolist()], np.float64)
        others = _thinned(np.setdiff1d(with_text, examples), _MOST_OTHERS)
        by_text(Examples(read(examples), labels, read(others)).guess, taught, "examples")
    if lists:
        by_text(lists.guess, lists.subjects, "words")

    names = sorted({*taught, *(lists.subjects if lists else ())} & {subject.name for subject in found.values()})
    numbers, known = {name: number for number, name in enumerate(names)}, np.full(ties.shape[0], UNSURE)
    for site, subject in found.items():
        known[site] = numbers.get(subject.name, UNSURE)
    by_links = without_chance_citations(guess_by_links(ties, known), ties, known, np.array(unread, np.int64))
    note(np.arange(len(known)), by_links, names, "links")
    return found


def _thinned(sites: Ids, most: int) -> Ids:
    return sites if len(sites) <= most else sites[np.linspace(0, len(sites) - 1, most).astype(np.intp)]
