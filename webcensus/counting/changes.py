"""Whether a page's own content has changed, or only what it shares with other pages of its host.

A change is how many times more or less each word occurs. A box that changes alike on many pages gives each of them
the same counts, wherever it stands and however it is marked up.
"""

from collections import Counter
from collections.abc import Iterable, Set

from webcensus.counting.copies import VOLATILE
from webcensus.web.drift import word_hashes

Edit = tuple[int, int]  # a word's hash, and the change in its count

_REARRANGED, _TICKED = (0, 0), (1, 0)
_FEWEST_SHARING, _ALWAYS_MANY = 4, 25
_SHARE_OF_PAGES, _SHARE_OF_CHANGED = 0.25, 0.2


def edits_between(old: str, new: str) -> set[Edit]:
    if old == new:
        return set()
    old, new = old.lower(), new.lower()
    before, after = (Counter(word_hashes(VOLATILE.sub(" ", text)).tolist()) for text in (old, new))
    edits = {(word, after[word] - before[word]) for word, _ in before.items() ^ after.items()}
    if sorted(VOLATILE.findall(old)) != sorted(VOLATILE.findall(new)):
        edits.add(_TICKED)
    return edits or {_REARRANGED}


def shared_edits(changed: Iterable[Set[Edit]], pages: int) -> frozenset[Edit]:
    """Given the edits of a host's pages whose text has changed, and how many of its pages were compared."""
    sharing, count = Counter[Edit](), 0
    for edits in changed:
        sharing.update(edits)
        count += 1
    many = max(_FEWEST_SHARING, min(_ALWAYS_MANY, _SHARE_OF_PAGES * pages), _SHARE_OF_CHANGED * count)
    return frozenset(edit for edit, times in sharing.items() if times >= many)


def touches(own: Set[Edit], old_main: str, new_main: str) -> bool:
    """Whether any of a page's own edits lies in its main text."""
    in_main = edits_between(old_main, new_main)
    if _REARRANGED in own:
        return bool(in_main)
    return not {word for word, _ in own}.isdisjoint(word for word, _ in in_main)
