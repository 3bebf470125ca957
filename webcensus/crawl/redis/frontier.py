"""The same rules as a lone crawl's frontier, with Redis as its queue and as the last word on what is new."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from webcensus.crawl.fingerprints import Fingerprints
from webcensus.crawl.frontier import Frontier
from webcensus.crawl.job import CrawlJob
from webcensus.crawl.redis.entries import fingerprint_of
from webcensus.crawl.redis.queue import LeasingQueue
from webcensus.fetch.budget import Budget
from webcensus.fetch.dispatcher import Dispatcher
from webcensus.fetch.hosts import Priority
from webcensus.fetch.visits import Visit
from webcensus.store.rows import Capture, Kind

_REMEMBERED = 10_000_000  # fingerprints, which only spare Redis a question


class SharedFrontier(Frontier):
    def __init__(
        self,
        job: CrawlJob,
        dispatcher: Dispatcher,
        budget: Budget,
        record: Callable[[Capture], None],
        queue: LeasingQueue,
    ) -> None:
        super().__init__(job, dispatcher, budget, record)
        self._queue = queue

    def forget_everything(self) -> None:
        self._seen = Fingerprints()

    def mark_seen(self, url: str, kind: Kind = Kind.CONTENT) -> None:
        self._queue.settle(fingerprint_of(url, kind))

    def forget(self, url: str, kind: Kind = Kind.CONTENT) -> None:
        super().forget(url, kind)
        self._queue.forget(fingerprint_of(url, kind))

    def claim(self, name: str) -> bool:
        return self._queue.claim(name)

    def _hurry(self, visit: Visit, *, again: bool) -> bool:
        if not visit.chain:
            return self._queue.push_now(visit, "urgent")
        # Its cookies stay with this worker, and so must the visit.
        return self._queue.push_now(visit, "again" if again else "kept") and super()._hurry(visit, again=again)

    def _store(self, like: Visit, urls: Sequence[str], priority: Priority) -> None:
        if len(self._seen) > _REMEMBERED:
            self.forget_everything()
        for url in urls:
            self._queue.push(replace(like, url=url), _way_of(like, priority))


def _way_of(visit: Visit, priority: Priority) -> str:
    if visit.kind is not Kind.SITEMAP:
        return "last"
    return "urgent" if priority is Priority.SITEMAP else "late"
