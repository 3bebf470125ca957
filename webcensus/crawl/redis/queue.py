"""The shared queue: one list a host, from which URLs are leased rather than popped."""

from collections.abc import Callable
from contextlib import suppress

from webcensus.crawl.redis import entries
from webcensus.crawl.redis.connection import RedisConnection, RedisUnavailable
from webcensus.fetch.visits import Visit
from webcensus.web.urls import host_of

_CHUNK = 1000
_MOST_HOSTS = 2000
_BATCH_SECONDS, _LARGEST_BATCH = 2.0, 32


class LeasingQueue:
    def __init__(self, redis: RedisConnection, delay: float, site_of: Callable[[str], str]) -> None:
        self.held: set[str] = set()
        self._redis, self._site_of = redis, site_of
        self._batch = max(1, min(_LARGEST_BATCH, round(_BATCH_SECONDS / max(delay, 0.001))))
        self._leases: set[str] = set()
        self._waiting: list[tuple[str, str, str, str]] = []
        self._settled: list[str] = []

    def push(self, visit: Visit, way: str) -> None:
        """It goes with the next call that carries entries. One that is `late` waits until its host has no other."""
        self._waiting.append(self._row(visit, way))
        if len(self._waiting) >= _CHUNK:
            self.send()

    def push_now(self, visit: Visit, way: str) -> bool:
        """Whether it was new. `urgent` puts it first; `kept` and `again` lease it to this worker."""
        with suppress(RedisUnavailable):
            is_new = bool(self._redis.call("push", entries=[self._row(visit, way)]))
            if is_new and way != "urgent":
                self._leases.add(entries.fingerprint_of(visit.url, visit.kind))
            return is_new
        return False

    def claim(self, name: str) -> bool:
        with suppress(RedisUnavailable):
            return bool(self._redis.call("claim", name=name)["is_new"])
        return False

    def settle(self, fingerprint: str) -> None:
        self._settled.append(fingerprint)
        if len(self._settled) >= _CHUNK:
            self.send()

    def forget(self, fingerprint: str) -> None:
        with suppress(RedisUnavailable):
            self._redis.call("forget", fingerprint=fingerprint)

    def take_waiting(self) -> list[tuple[str, str, str, str]]:
        waiting, self._waiting = self._waiting, []
        return waiting

    def send(self) -> None:
        """What cannot be sent is dropped, since joining anew derives it from raw/."""
        settled, self._settled, waiting = self._settled, [], self.take_waiting()
        with suppress(RedisUnavailable):
            if settled:
                self._redis.call("recall", settled=settled, rests={}, sites={}, hosts={})
            if waiting:
                self._redis.call("push", entries=waiting)

    def pop(self, returned: list[str], kept: list[str], ahead: float) -> list[Visit]:
        """Lease batches of hosts that are due, or will be within `ahead` seconds."""
        self.held.difference_update(returned)
        limits = {"most_hosts": _MOST_HOSTS, "holding": len(self.held), "batch": self._batch}
        batches = self._redis.call("lease", returned=returned, kept=kept, ahead=ahead, **limits)["batches"]
        self.held.update(batches)
        visits = [entries.loads(entry) for batch in batches.values() for entry in batch]
        self._leases.update(entries.fingerprint_of(visit.url, visit.kind) for visit in visits)
        return visits

    def acknowledge_all_but(self, open_fingerprints: set[str]) -> None:
        if done := self._leases - open_fingerprints:
            self._redis.call("acknowledge", fingerprints=list(done))
            self._leases -= done

    def clear(self) -> None:
        """Only this worker's memory of it: the others go on with the queue."""
        self.held, self._leases, self._waiting, self._settled = set(), set(), [], []

    def _row(self, visit: Visit, way: str) -> tuple[str, str, str, str]:
        host = host_of(visit.url)
        return host, entries.dumps(visit), way, self._site_of(host)
