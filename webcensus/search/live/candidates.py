"""The links that a live search has yet to follow, the most promising first."""

import heapq
from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass, field
from itertools import count

from webcensus.web.url_keys import key_of
from webcensus.web.urls import host_of

_HELD = ""  # in place of a host, for the pages that need no request


@dataclass(frozen=True, slots=True)
class Candidate:
    url: str
    promise: float
    scent: float = 0.0  # how near the way to it came to the subject
    other_spellings: tuple[str, ...] = field(default=(), repr=False)
    is_seed: bool = False

    @property
    def key(self) -> str:
        return key_of(self.url)


class Candidates:
    """Equal promises are taken in the order met, so a search without a scent is breadth first."""

    def __init__(self) -> None:
        self.taken: set[str] = set()
        self._promises: dict[str, float] = {}
        self._heaps: defaultdict[str, list[tuple[float, int, Candidate]]] = defaultdict(list)
        self._order = count()

    def offer(self, candidate: Candidate, *, is_held: bool = False) -> None:
        if candidate.key not in self.taken and candidate.promise > self._promises.get(candidate.key, -1.0):
            self._promises[candidate.key] = candidate.promise
            heap = self._heaps[_HELD if is_held else host_of(candidate.url)]
            heapq.heappush(heap, (-candidate.promise, next(self._order), candidate))

    def best(self, busy_hosts: Container[str]) -> Candidate | None:
        """Of those that need a request."""
        hosts = [host for host in self._heaps if host != _HELD and host not in busy_hosts]
        firsts = [first for host in hosts if (first := self._first(host))]
        return min(firsts)[2] if firsts else None

    def best_held(self) -> Candidate | None:
        first = self._first(_HELD)
        return first[2] if first else None

    def take(self, candidate: Candidate) -> Candidate:
        self.taken.add(candidate.key)
        return candidate

    def _first(self, host: str) -> tuple[float, int, Candidate] | None:
        heap = self._heaps[host]
        while heap and heap[0][2].key in self.taken:
            heapq.heappop(heap)
        if not heap:
            del self._heaps[host]
        return heap[0] if heap else None
