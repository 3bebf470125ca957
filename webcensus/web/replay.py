"""Links to a capture in pywb, the Wayback Machine or any other service that takes their form of URL."""

from datetime import datetime

from webcensus.web.urls import absolute_url


def replay_prefix(text: str) -> str:
    """What stands before the timestamp. Raises ValueError unless it is an http(s) URL."""
    url = absolute_url(text)
    if url is None or not url.startswith(("http://", "https://")) or "#" in text or "?" in url:
        raise ValueError(text)
    return url.removesuffix("/") + "/"


def replay_url(prefix: str | None, url: str, captured_at: datetime | None) -> str | None:
    """None for a census without a prefix, or a URL that was not captured. The time is in UTC."""
    return f"{prefix}{captured_at:%Y%m%d%H%M%S}/{url}" if prefix and captured_at else None
