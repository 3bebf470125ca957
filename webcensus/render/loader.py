"""Answer a browser's requests through a session's fetcher, each at most once a run."""

import asyncio
import math
import pickle
import time
from collections import Counter
from tempfile import TemporaryFile
from weakref import WeakValueDictionary

from webcensus.fetch.session import Session
from webcensus.fetch.visits import Visit
from webcensus.render.requests import Request
from webcensus.store.rows import Capture, Kind
from webcensus.web.outcomes import Outcome, is_passing
from webcensus.web.urls import origin_of

_KEPT = ("capture_id", "detail", "status", "headers", "redirect_to", "media_type", "bytes", "is_truncated", "content")


class Loader:
    """Its `fetch` suits `Renderer.render`. The session lands each capture, of the kind `resource`."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._file = TemporaryFile(dir=session.job.census.cache)  # noqa: SIM115
        self._kept: dict[int, tuple[int, float]] = {}  # where in the file, and until when
        self._failures: Counter[str] = Counter()
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def fetch(self, request: Request) -> Capture:
        url = request.url
        if origin_of(url) != origin_of(request.page_url) and origin_of(url) in self._session.job.credentials:
            return Capture(url, Outcome.NOT_REQUESTABLE, Kind.RESOURCE, detail="its password is not for other sites")
        async with self._locks.setdefault(url, asyncio.Lock()):
            if kept := self._recall(request):
                return kept
            visit = Visit(url, Kind.RESOURCE, keeps_content=True, headers=request.headers)
            answer = (await self._session.ask(visit)).capture
            self.keep(answer, request.headers)
            return answer

    def close(self) -> None:
        self._file.close()

    def _recall(self, request: Request) -> Capture | None:
        for origin in ("*", request.headers.get("Origin")):
            offset, until = self._kept.get(_key(request.url, request.headers, origin), (0, -math.inf))
            if time.monotonic() < until:
                self._file.seek(offset)
                answer: Capture = pickle.load(self._file)
                return answer
        return None

    def keep(self, answer: Capture, sent: dict[str, str]) -> None:
        """For later requests with the headers `sent`. A failure that may pass is kept until a new try is due."""
        until, waits = math.inf, self._session.retry_waits
        if is_passing(answer.outcome, answer.status):
            self._failures[answer.url] += 1
            until = time.monotonic() + waits[min(self._failures[answer.url], len(waits)) - 1]
        is_for_all = answer.headers.get("access-control-allow-origin") == "*"
        key = _key(answer.url, sent, "*" if is_for_all else sent.get("Origin"))
        self._kept[key] = self._file.seek(0, 2), until
        fields = {name: getattr(answer, name) for name in _KEPT}
        pickle.dump(Capture(answer.url, answer.outcome, answer.kind, **fields), self._file)


def _key(url: str, sent: dict[str, str], origin: str | None) -> int:
    return hash((url, sent.get("Accept", "*/*"), origin))
