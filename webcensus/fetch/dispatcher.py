"""Whose turn it is: one request at a time to a host, when both it and its address are due."""

import asyncio
import heapq
import math
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count

from webcensus.fetch.budget import LONGEST_CLAIM_SECONDS, Budget
from webcensus.fetch.disk_queue import DiskQueue
from webcensus.fetch.dns import Resolver
from webcensus.fetch.hosts import Host, Priority
from webcensus.fetch.pace import AddressPace, HostPace
from webcensus.fetch.visits import Turn, Visit
from webcensus.store.rows import Capture, Kind
from webcensus.web.outcomes import Outcome
from webcensus.web.urls import host_of

_BUDGET_POLL_SECONDS = 0.1
_LOOKUPS_AT_ONCE = 256
_UNBUDGETED = (Kind.ROBOTS, Kind.RESOURCE)
_MOST_HELD = 64  # pages that wait in memory for a browser


@dataclass(slots=True, eq=False)
class _AddressQueue:
    """The hosts that are due and wait for one address."""

    pace: AddressPace
    hosts: deque[Host] = field(default_factory=deque)
    is_sleeping: bool = False


class Dispatcher:
    def __init__(self, delay: float, budget: Budget, resolver: Resolver, disk_queue: DiskQueue) -> None:
        self.wake: Callable[[], None] = lambda: None
        self.on_site_spent: Callable[[Visit], None] = lambda visit: None
        self.idle_hosts: set[str] = set()  # whose queues have run out, for whoever has more to give them
        self.last_request_at = -math.inf  # the latest that any host may have been asked by an earlier run
        self.hosts: dict[str, Host] = {}
        self.queued = self.retrying = 0
        self._resources = 0  # of those two
        self.held = 0
        self.in_flight: dict[int, Turn] = {}
        self._delay, self._budget, self._resolver, self._disk_queue = delay, budget, resolver, disk_queue
        self._lines: dict[str, _AddressQueue] = {}
        self._sleeping: list[tuple[float, int, Host | _AddressQueue | Visit]] = []
        self._awake: deque[Host | _AddressQueue] = deque()
        self._lookups: set[asyncio.Task[None]] = set()
        self._to_look_up: deque[Host] = deque()
        self._stalled: list[Host] = []  # until fewer pages are held
        self._order = count()

    def host(self, name: str) -> Host:
        if name not in self.hosts:
            self.hosts[name] = Host(name, HostPace(self._delay, self.last_request_at))
        return self.hosts[name]

    def add(self, visit: Visit, priority: Priority) -> None:
        host = self.host(host_of(visit.url))
        host.push(visit, priority)
        self._note_queued(host, visit, 1)

    def store(self, like: Visit, urls: Sequence[str], priority: Priority) -> None:
        """Queue, on disk, a visit like the one given to each of these URLs of its host."""
        host = self.host(host_of(like.url))
        self._disk_queue.add(host.name, like, urls, priority)
        host.stored += len(urls)
        host.stored_resources += len(urls) * (priority is Priority.RESOURCE)
        self._note_queued(host, like, len(urls))

    def _note_queued(self, host: Host, like: Visit, visits: int) -> None:
        self.queued += visits
        if like.kind is Kind.RESOURCE:
            self._resources += visits
        elif not host.is_served:
            self._budget.await_first_page(host.name)
        self.engage(host)

    def add_later(self, visit: Visit, due: float) -> None:
        self.retrying += 1
        self._resources += visit.kind is Kind.RESOURCE
        self._sleep(visit, max(due, self.host(host_of(visit.url)).pace.due))

    def withdraw(self, visit: Visit) -> bool:
        """Take a visit out of its queue. False if its turn has begun."""
        was_queued = self.host(host_of(visit.url)).remove(visit)
        self.queued -= was_queued
        self._resources -= was_queued and visit.kind is Kind.RESOURCE
        return was_queued

    def forget_failed_lookup(self, name: str) -> None:
        host = self.host(name)
        if host.lookup and host.lookup.failure:
            host.lookup = None

    def visits(self) -> Iterator[Visit]:
        """All that are queued in memory, wait for a new try or are under way."""
        yield from (visit for host in self.hosts.values() for *_, visit in host.queue)
        yield from (sleeper for *_, sleeper in self._sleeping if isinstance(sleeper, Visit))
        yield from (turn.visit for turn in self.in_flight.values())

    def drop_content_visits(self) -> None:
        for host in self.hosts.values():
            host.queue = sorted(entry for entry in host.queue if entry[-1].kind is Kind.ROBOTS)
        self._sleeping = sorted(entry for entry in self._sleeping if not isinstance(entry[2], Visit))
        self.queued, self.retrying = sum(host.waiting for host in self.hosts.values()), 0
        self._resources = sum(host.stored_resources for host in self.hosts.values())

    def engage(self, host: Host) -> None:
        if not host.is_engaged and host.has_work:
            host.is_engaged = True
            self._sleep(host, host.pace.due)

    def next_due(self) -> float:
        """When `take` may next give a turn, if nothing in flight ends first."""
        if self._is_stopped:
            return math.inf
        return -math.inf if self._awake else self._sleeping[0][0] if self._sleeping else math.inf

    @property
    def _is_stopped(self) -> bool:
        """The pages that a budget allowed are still owed their resources."""
        return self._budget.is_spent and (self._budget.is_closed or not self._resources)

    @property
    def is_busy(self) -> bool:
        return bool(self.in_flight or (self._lookups and not self._is_stopped))

    def take(self) -> Turn | None:
        now = time.monotonic()
        while not self._is_stopped:
            self._wake_sleepers(now)
            if not self._awake:
                break
            waiting = self._awake.popleft()
            turn = self._serve_line(waiting, now) if isinstance(waiting, _AddressQueue) else self._offer(waiting, now)
            if turn:
                return turn
        return None

    def hold(self, turn: Turn) -> None:
        """Keep the turn open after its answer. Until it is finished, the host serves only visits that are awaited."""
        host = self.hosts[host_of(turn.visit.url)]
        turn.is_held = host.is_held = True
        self.held += 1
        self._budget.hold(host.name)
        self._free(host, turn)
        self.engage(host)
        self.wake()

    def finish(self, turn: Turn, *, is_served: bool) -> None:
        """Free the host, whose pace the caller has brought up to date."""
        host, capture = self.hosts[host_of(turn.visit.url)], turn.capture
        del self.in_flight[id(turn)]
        if turn.visit.kind not in _UNBUDGETED:
            self._budget.end(host.name, is_page=capture.counts_as_page, was_sent=turn.ended_at is not None)
        if turn.is_held:
            self._release(host)
        else:
            self._free(host, turn)
        if turn.lookup.failure in (Outcome.DNS_FAILURE, Outcome.OWN_OUTAGE):
            host.lookup = None
        host.is_served |= is_served
        if host.is_served or not host.waiting:
            self._budget.stop_awaiting(host.name)
        if not host.waiting:
            self.idle_hosts.add(host.name)
        self.engage(host)
        self.wake()

    def close(self) -> None:
        self._to_look_up.clear()
        for lookup in self._lookups:
            lookup.cancel()
        self._disk_queue.close()

    def _free(self, host: Host, turn: Turn) -> None:
        if turn.address:
            line, now = self._lines[turn.address], time.monotonic()
            line.pace.end(now, was_sent=turn.ended_at is not None)
            self._watch(line, now)
        self._let_go(host)

    def _release(self, host: Host) -> None:
        host.is_held = False
        self.held -= 1
        if not host.is_engaged:
            self._let_go(host)
        while self._stalled and self.held <= _MOST_HELD // 2:
            self.engage(self._stalled.pop())

    def _let_go(self, host: Host) -> None:
        host.is_engaged = False
        self._budget.set_waiting(host.name, is_waiting=host.is_held)

    def _sleep(self, sleeper: Host | _AddressQueue | Visit, due: float) -> None:
        if isinstance(sleeper, Host):
            is_soon = due <= time.monotonic() + self._delay + LONGEST_CLAIM_SECONDS
            # No pages are kept for a host that only serves the resources of others.
            self._budget.set_waiting(sleeper.name, is_waiting=is_soon and sleeper.waiting > sleeper.stored_resources)
            if not is_soon:
                sleeper.is_served = True
                self._budget.stop_awaiting(sleeper.name)
        heapq.heappush(self._sleeping, (due, next(self._order), sleeper))

    def _wake_sleepers(self, now: float) -> None:
        new_hosts = []
        while self._sleeping and self._sleeping[0][0] <= now:
            sleeper = heapq.heappop(self._sleeping)[2]
            if isinstance(sleeper, Visit):
                self.retrying -= 1
                self._resources -= sleeper.kind is Kind.RESOURCE
                self.add(sleeper, Priority.URGENT)
            elif isinstance(sleeper, Host) and not sleeper.is_served:
                new_hosts.append(sleeper)
            else:
                self._awake.append(sleeper)
        self._awake.extendleft(reversed(new_hosts))

    def _offer(self, host: Host, now: float) -> Turn | None:
        if not self._may_go(host, now):
            return None
        if host.lookup is None or host.lookup.expires_at < now:
            self._to_look_up.append(host)
            self._start_lookups()
            return None
        if not host.lookup.addresses:
            return self._begin(host, None)
        address = host.lookup.addresses[0]
        line = self._lines.get(address) or self._lines.setdefault(address, _AddressQueue(AddressPace(self._delay)))
        if not line.hosts and line.pace.due(now) <= now:
            return self._begin(host, address)
        line.hosts.append(host) if host.is_served else line.hosts.appendleft(host)
        self._watch(line, now)
        return None

    def _serve_line(self, line: _AddressQueue, now: float) -> Turn | None:
        line.is_sleeping, turn = False, None
        if line.pace.due(now) <= now and self._may_go(host := line.hosts.popleft(), now):
            assert host.lookup
            turn = self._begin(host, host.lookup.addresses[0])
        self._watch(line, now)
        return turn

    def _watch(self, line: _AddressQueue, now: float) -> None:
        if line.hosts and not line.is_sleeping and (due := line.pace.due(now)) < math.inf:
            line.is_sleeping = True
            self._sleep(line, due)

    def _may_go(self, host: Host, now: float) -> bool:
        """If not, the host is put back to sleep or let go."""
        if not host.has_work:
            self._let_go(host)
        elif host.pace.due > now:
            self._sleep(host, host.pace.due)
        elif self.held >= _MOST_HELD and not host.next_is_awaited:
            self._let_go(host)
            self._stalled.append(host)
        elif host.next_is_robots_or_resource:
            return True
        elif self._budget.is_spent:
            self._let_go(host)
        elif host.next_is_guess:  # it cannot be a page
            return True
        elif self._budget.is_site_spent(host.name):
            self.on_site_spent(self._pop(host))
            self._disk_queue.drop(host.name)
            self.queued -= host.waiting
            host.queue, host.stored = [], 0
            self._let_go(host)
            self._budget.stop_awaiting(host.name)
        elif self._budget.has_room_for(host.name):
            return True
        else:
            self._sleep(host, now + _BUDGET_POLL_SECONDS)
        return False

    def _start_lookups(self) -> None:
        while self._to_look_up and len(self._lookups) < _LOOKUPS_AT_ONCE:
            task = asyncio.create_task(self._look_up(self._to_look_up.popleft()))
            self._lookups.add(task)
            task.add_done_callback(self._end_lookup)

    def _end_lookup(self, task: asyncio.Task[None]) -> None:
        self._lookups.discard(task)
        self._start_lookups()

    async def _look_up(self, host: Host) -> None:
        host.lookup = await self._resolver.look_up(host.name)
        self._sleep(host, host.pace.due)
        self.wake()

    def _pop(self, host: Host) -> Visit:
        self.queued -= 1
        if host.next_is_stored:
            visit = self._disk_queue.pop(host.name)
            host.stored -= 1
            host.stored_resources -= visit.kind is Kind.RESOURCE
        else:
            visit = host.pop()
        self._resources -= visit.kind is Kind.RESOURCE
        return visit

    def _begin(self, host: Host, address: str | None) -> Turn:
        assert host.lookup
        visit = self._pop(host)
        if visit.kind not in _UNBUDGETED:
            self._budget.begin(host.name)
        if address:
            self._lines[address].pace.begin()
        turn = Turn(visit, host.lookup, Capture(visit.url, Outcome.INTERRUPTED, visit.kind), address)
        turn.capture.turn = self.in_flight[id(turn)] = turn
        return turn
