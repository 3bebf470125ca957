"""One host's queue."""

import heapq
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import count

from webcensus.fetch.dns import Lookup
from webcensus.fetch.pace import HostPace
from webcensus.fetch.visits import Visit
from webcensus.store.rows import GUESSES, Kind


class Priority(IntEnum):
    ROBOTS = -1
    AWAITED = 0  # by a coroutine or a browser
    RESOURCE = 1  # of pages that are had already, so a spent budget must not leave them behind other visits
    URGENT = 2  # seeds, redirect hops and new tries
    SITEMAP = 3  # a host's first few
    REVISIT = 4  # pages of earlier rounds, in the order given
    LINKED = 5  # breadth first
    MAPPED = 6  # what sitemaps list; the disk queue files it among the links
    LATE = 7  # further sitemaps, and URLs that failed in an earlier run


_arrivals = count()


@dataclass(slots=True, eq=False)
class Host:
    name: str
    pace: HostPace
    lookup: Lookup | None = None
    is_served: bool = False
    is_engaged: bool = False  # sleeping, being looked up, in a line or in flight
    is_lent: bool = False  # a certificate is being fetched from it
    is_held: bool = False  # one of its pages is being rendered, and the others wait
    awaited_robots: str | None = None
    queue: list[tuple[Priority, int, Visit]] = field(default_factory=list)
    stored: int = 0  # visits in the disk_queue, which come after those in `queue`
    stored_resources: int = 0  # those of them that come before all but robots.txt and other resources

    def push(self, visit: Visit, priority: Priority) -> None:
        priority = Priority.AWAITED if visit.waiter else Priority.RESOURCE if visit.kind is Kind.RESOURCE else priority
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
    def next_is_stored(self) -> bool:
        return not self.queue or (self.stored_resources > 0 and self.queue[0][0] > Priority.RESOURCE)

    @property
    def next_is_robots_or_resource(self) -> bool:
        return self.stored_resources > 0 or (bool(self.queue) and self.queue[0][0] <= Priority.RESOURCE)

    @property
    def next_is_guess(self) -> bool:
        return bool(self.queue) and self.queue[0][-1].kind in GUESSES

    @property
    def next_is_awaited(self) -> bool:
        """Or is the robots.txt that comes before."""
        return bool(self.queue) and self.queue[0][0] <= Priority.AWAITED

    @property
    def has_work(self) -> bool:
        if self.is_held and not self.next_is_awaited:
            return False
        return self.waiting > 0 and not self.is_lent and (self.awaited_robots is None or self.next_is_robots)
