"""One host's queue."""

import heapq
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import count

from webcensus.fetch.dns import Lookup
from webcensus.fetch.pace import HostPace
from webcensus.fetch.visits import Visit
from webcensus.store.rows import PROBES, Kind


class Priority(IntEnum):
    ROBOTS = 0
    URGENT = 1  # seeds, redirect hops and new tries
    SITEMAP = 2  # a host's first few
    REVISIT = 3  # pages of earlier rounds, in the order given
    LINKED = 4  # breadth first
    MAPPED = 5  # what sitemaps list; the disk queue files it among the links
    LATE = 6  # further sitemaps, and URLs that failed in an earlier run


_arrivals = count()


@dataclass(slots=True, eq=False)
class Host:
    name: str
    pace: HostPace
    lookup: Lookup | None = None
    is_served: bool = False
    is_engaged: bool = False  # sleeping, being looked up, in a line or in flight
    is_lent: bool = False  # a certificate is being fetched from it
    awaited_robots: str | None = None
    queue: list[tuple[Priority, int, Visit]] = field(default_factory=list)
    stored: int = 0  # visits in the disk_queue, which come after those in `queue`

    def push(self, visit: Visit, priority: Priority) -> None:
        heapq.heappush(self.queue, (priority, next(_arrivals), visit))

    def pop(self) -> Visit:
        return heapq.heappop(self.queue)[-1]

    def remove(self, visit: Visit) -> bool:
        length = len(self.queue)
        self.queue = sorted(entry for entry in self.queue if entry[-1] is not visit)  # a sorted list is a heap
        return len(self.queue) < length

    @property
    def waiting(self) -> int:
        return len(self.queue) + self.stored

    @property
    def next_is_robots(self) -> bool:
        return bool(self.queue) and self.queue[0][-1].kind is Kind.ROBOTS

    @property
    def next_is_probe(self) -> bool:
        return bool(self.queue) and self.queue[0][-1].kind in PROBES

    @property
    def has_work(self) -> bool:
        return self.waiting > 0 and not self.is_lent and (self.awaited_robots is None or self.next_is_robots)
