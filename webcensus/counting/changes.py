"""Whether a page's own content has changed, or only what it shares with other pages of its host.

A change is how many times more or less each word occurs. A box that changes alike on many pages gives each of them
the same counts, wherever it stands and however it is marked up. It changes the same pairs of words too, which tells it
from a word that was put into the own text of many pages.
"""

from collections import Counter
from collections.abc import Iterable, Set
from typing import NamedTuple

from webcensus.counting.copies import VOLATILE
from webcensus.web.drift import Hashes, shingles, word_hashes

Edit = tuple[int, int]  # a word's hash, and the change in its count

_REARRANGED, _TICKED = (0, 0), (1, 0)
_FEWEST_SHARING, _ALWAYS_MANY = 4, 25
_SHARE_OF_PAGES, _SHARE_OF_CHANGED = 0.25, 0.2


class Edits(NamedTuple):
    words: Set[Edit]
    pairs: Set[Edit]  # of words that stand side by side

    def less(self, shared: Set[Edit]) -> Set[Edit]:
        # A box that is shuffled gives each page other pairs.
        is_in_own_text = self.pairs and self.pairs.isdisjoint(shared) and _REARRANGED not in self.words
        return self.words if is_in_own_text else self.words - shared


def edits_between(old: str, new: str) -> Edits:
    if old == new:
        return Edits(set(), set())
    old, new = old.lower(), new.lower()
    before, after = (word_hashes(VOLATILE.sub(" ", text)) for text in (old, new))
    edits = _recounted(before, after)
    if sorted(VOLATILE.findall(old)) != sorted(VOLATILE.findall(new)):
        edits.add(_TICKED)
    return Edits(edits or {_REARRANGED}, _recounted(shingles(before, 2), shingles(after, 2)))


def _recounted(old: Hashes, new: Hashes) -> set[Edit]:
    before, after = Counter(old.tolist()), Counter(new.tolist())
    return {(each, after[each] - before[each]) for each, _ in before.items() ^ after.items()}


def shared_edits(changed: Iterable[Edits], pages: int) -> frozenset[Edit]:
    """Given the edits of a host's pages whose text has changed, and how many of its pages were compared."""
    sharing, count = Counter[Edit](), 0
    for edits in changed:
        sharing.update(edits.words | edits.pairs)
        count += 1
    many = max(_FEWEST_SHARING, min(_ALWAYS_MANY, _SHARE_OF_PAGES * pages), _SHARE_OF_CHANGED * count)
    return frozenset(edit for edit, times in sharing.items() if times >= many)


def touches(own: Set[Edit], old_main: str, new_main: str) -> bool:
    """Whether any of a page's own edits lies in its main text."""
    in_main = edits_between(old_main, new_main).words
    if _REARRANGED in own:
        return bool(in_main)
    return not {word for word, _ in own}.isdisjoint(word for word, _ in in_main)
