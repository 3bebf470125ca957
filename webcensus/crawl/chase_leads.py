"""The links that a live search has yet to follow, the most promising first."""

import heapq
from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass, field
from itertools import count

from webcensus.web.traps import key_of
from webcensus.web.urls import host_of

_HELD = ""  # in place of a host, for the pages that need no request


@dataclass(frozen=True, slots=True)
class Lead:
    url: str
    promise: float
    scent: float = 0.0  # how near the way to it came to the subject
    other_spellings: tuple[str, ...] = field(default=(), repr=False)
    is_seed: bool = False

    @property
    def key(self) -> str:
        return key_of(self.url)


class Leads:
    """Equal promises are taken in the order met, so a search without a scent is breadth first."""

    def __init__(self) -> None:
        self.taken: set[str] = set()
        self._promises: dict[str, float] = {}
        self._heaps: defaultdict[str, list[tuple[float, int, Lead]]] = defaultdict(list)
        self._order = count()

    def offer(self, lead: Lead, *, is_held: bool = False) -> None:
        if lead.key not in self.taken and lead.promise > self._promises.get(lead.key, -1.0):
            self._promises[lead.key] = lead.promise
            heap = self._heaps[_HELD if is_held else host_of(lead.url)]
            heapq.heappush(heap, (-lead.promise, next(self._order), lead))

    def best(self, busy_hosts: Container[str]) -> Lead | None:
        """Of those that need a request."""
        hosts = [host for host in self._heaps if host != _HELD and host not in busy_hosts]
        firsts = [first for host in hosts if (first := self._first(host))]
        return min(firsts)[2] if firsts else None

    def best_held(self) -> Lead | None:
        first = self._first(_HELD)
        return first[2] if first else None

    def take(self, lead: Lead) -> Lead:
        self.taken.add(lead.key)
        return lead

    def _first(self, host: str) -> tuple[float, int, Lead] | None:
        heap = self._heaps[host]
        while heap and heap[0][2].key in self.taken:
            heapq.heappop(heap)
        if not heap:
            del self._heaps[host]
        return heap[0] if heap else None
