"""When a host and an address may next be asked. Times are seconds on any one clock."""

import math
from collections import deque
from dataclasses import dataclass, field

SLOW_SECONDS = 1.0
LONGEST_SLOWDOWN = 60.0
LONGEST_BACK_OFF = 3600.0
LONGEST_REST = 24 * 3600.0  # that a Retry-After, or an earlier run, can ask for
ADDRESS_AT_ONCE = 4
ADDRESS_A_DELAY = 10


@dataclass(slots=True)
class HostPace:
    delay: float  # ours or the host's Crawl-delay, whichever is longer
    ended_at: float = -math.inf
    rest_until: float = -math.inf
    slowdown: float = 0.0  # a delay learnt from 429 and 503, which fades as answers come
    strikes: int = 0

    @property
    def due(self) -> float:
        return max(self.ended_at + max(self.delay, self.slowdown), self.rest_until)

    def answered(self, ended_at: float, seconds: float) -> None:
        self.ended_at, self.strikes = ended_at, 0
        self.slowdown = self.slowdown * 0.9 if self.slowdown > 0.1 else 0.0
        if seconds > SLOW_SECONDS:
            self.rest(ended_at + min(seconds, LONGEST_SLOWDOWN))

    def strained(self, ended_at: float, *, is_throttled: bool) -> None:
        self.ended_at = ended_at
        self.strikes = min(self.strikes + 1, 20)
        self.rest(ended_at + min(max(self.delay, 1.0) * 2**self.strikes, LONGEST_BACK_OFF))
        if is_throttled:
            self.slowdown = min(2 * max(self.slowdown, self.delay, 0.25), LONGEST_SLOWDOWN)

    def rest(self, until: float) -> None:
        self.rest_until = max(self.rest_until, until)


@dataclass(slots=True)
class AddressPace:
    """Each request takes one of ten tokens, which comes back a delay after the answer ends."""

    delay: float
    in_flight: int = 0
    returning: deque[float] = field(default_factory=deque)

    def due(self, now: float) -> float:
        """Infinite while only the end of a request can free the address."""
        while self.returning and self.returning[0] <= now:
            self.returning.popleft()
        if self.in_flight >= ADDRESS_AT_ONCE:
            return math.inf
        return now if self.in_flight + len(self.returning) < ADDRESS_A_DELAY else self.returning[0]

    def begin(self) -> None:
        self.in_flight += 1

    def end(self, now: float, *, was_sent: bool) -> None:
        self.in_flight -= 1
        if was_sent:
            self.returning.append(now + self.delay)
