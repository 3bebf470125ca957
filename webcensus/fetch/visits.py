"""A URL that waits for its turn, and that turn."""

import asyncio
from dataclasses import dataclass
from typing import TYPE_CHECKING

from webcensus.fetch.dns import Lookup
from webcensus.store.rows import Capture, Exchange, Kind, Seed
from webcensus.web.cookies import Cookies

if TYPE_CHECKING:
    from scrapy import Request


@dataclass(slots=True)
class Chain:
    """The redirects that led to a visit."""

    urls: tuple[str, ...]
    cookies: Cookies | None = None


@dataclass(slots=True)
class Visit:
    url: str
    kind: Kind = Kind.CONTENT
    depth: int = 0
    hops: int = 0
    tries: int = 0
    seed: Seed | None = None  # set for a seed and for whatever it redirects to
    may_pass: bool = False  # an earlier spelling of this seed failed for a passing reason
    chain: Chain | None = None
    validators: tuple[str | None, str | None] | None = None  # ETag and Last-Modified
    was_document: bool = False  # what the validators vouch for is no page
    is_bred: bool = False  # no seed, sitemap or page with text of its own vouches for it
    request: "Request | None" = None  # a user's own, whose callback awaits the answer
    keeps_content: bool = False  # for a resource whose bytes someone awaits, in `capture.content`
    headers: dict[str, str] | None = None  # of the browser that asks for it
    waiter: "asyncio.Future[Turn] | None" = None  # of `Session.ask`, which leaves redirects and new tries to its caller

    def comes_round_to(self, target: str | None, cookies: Cookies | None) -> bool:
        """Whether a redirect from here is a loop. A URL that hands out a cookie may be passed twice."""
        return (*(self.chain.urls if self.chain else ()), self.url).count(target or "") >= (2 if cookies else 1)


@dataclass(slots=True)
class Turn:
    """A visit that has its host to itself. Middlewares and handlers note what they see in `capture`."""

    visit: Visit
    lookup: Lookup
    capture: Capture
    address: str | None = None  # whose share of requests this turn uses
    approved: tuple[tuple[str, int], ...] = ()  # where the guard lets it connect
    cookies: Cookies | None = None
    request: "Request | None" = None  # the only one that may use this turn, and only once
    goes_on: bool = False  # by a redirect or a new try
    is_held: bool = False  # its answer has come, and is being rendered
    exchange: Exchange | None = None
    errno: int | None = None  # of the system call that failed, which tells this machine's faults from the server's
    retry_at: float = 0.0  # a new try before this time would learn nothing
    ended_at: float | None = None  # on the monotonic clock; None if nothing was sent
