"""URLs that would keep a crawl going for ever."""

from collections import Counter

from webcensus.web import limits
from webcensus.web.outcomes import Outcome
from webcensus.web.urls import path_of


def cap_on(url: str) -> Outcome | None:
    """The bound that the URL's own shape breaks, if any."""
    if len(url) > limits.URL_LENGTH:
        return Outcome.URL_LENGTH_CAP
    slashes = url.count("/")
    if slashes > limits.SEGMENT_REPEATS + 2 and len(set(url.partition("?")[0].split("/"))) < slashes:
        segments = Counter(path_of(url).partition("?")[0].split("/")[1:])
        # Tile servers and hashed stores repeat a lone digit many times over in honest paths.
        if any(n > limits.SEGMENT_REPEATS * (4 if s.isdigit() else 1) for s, n in segments.items()):
            return Outcome.SEGMENT_CAP
    return None
