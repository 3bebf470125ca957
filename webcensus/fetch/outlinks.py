"""What the probing spiders that follow links share."""

from collections.abc import Iterator

from webcensus.fetch.probes import ProbeSession
from webcensus.store.rows import Capture
from webcensus.web.links import INVALID
from webcensus.web.outcomes import Outcome, is_passing
from webcensus.web.robots import is_robots_url
from webcensus.web.urls import is_fetchable


async def fetch_twice(session: ProbeSession, url: str) -> Capture:
    """The second time only after a failure that may pass."""
    capture = await session.fetch(url)
    if is_passing(capture.outcome, capture.status) and await session.wait_to_try_again(url):
        return await session.fetch(url)
    return capture


def outlinks_of(capture: Capture) -> Iterator[str]:
    """The URLs that a crawl could go on to."""
    onward = capture.redirect_to if capture.outcome is Outcome.REDIRECT else capture.refresh_to
    linked = (
        ()
        if capture.is_nofollow
        else (link.url for link in capture.links if link.kind != INVALID and not link.is_nofollow)
    )
    return (url for url in (onward, *linked) if url and is_fetchable(url) and not is_robots_url(url))
