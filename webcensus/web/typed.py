"""URLs as people type them: perhaps with no scheme, perhaps with a password."""

import re
from dataclasses import dataclass, field
from urllib.parse import unquote

from ada_url import URL

from webcensus.web.sites import is_address, site_of
from webcensus.web.urls import absolute_url, host_of, is_fetchable

_HAS_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:/|(?:https?|ftp|gopher|mailto|tel|javascript|data|urn):", re.I)
_HOST_NAME = re.compile(r"(?:[a-z0-9_-]{1,63}\.)*[a-z0-9_-]{1,63}")
_USER_INFO = re.compile(
    # A password may hold a slash where a URL may not, but `host:8080/@ann` holds none.
    r"(//)(?:[^/?#\s]*|[^/:\s]*:(?!\d+/)\S*)@|^[^/:\s]+:(?!//|\d+/)\S*@"
)


@dataclass(frozen=True, slots=True)
class TypedUrl:
    url: str
    is_bare: bool = False  # no scheme was given, so `url` holds a guess
    credentials: tuple[str, str] | None = field(default=None, repr=False)


def typed_url(text: str) -> TypedUrl:
    """Read one URL or host name. Raises ValueError with the reason, which never repeats the text."""
    text = text.strip()
    if re.search(r"[\t\r\n]", text):  # the URL parser would drop it, and join two values into one
        raise ValueError("a tab or a line break inside it")
    is_bare = not _HAS_SCHEME.match(text)
    if is_bare and text.startswith("/") and not text.startswith("//"):
        raise ValueError("a path without a host")
    full = "https://" + text.removeprefix("//") if is_bare else text
    url = absolute_url(full)
    if url is None:
        raise ValueError("not a URL or host name")
    if not is_fetchable(url):
        raise ValueError("only http, https, ftp and gopher URLs can be fetched")
    host = host_of(url)
    if not (is_address(host) or _HOST_NAME.fullmatch(host)):
        raise ValueError("not a valid host name")
    # Browsers read `42` and `1.5` as addresses; in a list they are ranks and measurements.
    if is_bare and is_address(host) and not host.startswith("[") and host not in text:
        raise ValueError("a number, not a host name")
    parsed = URL(full) if "@" in full else None
    if not parsed or not (parsed.username or parsed.password):
        return TypedUrl(url, is_bare)
    if is_bare:
        raise ValueError("an email address, or a user name without http:// or https:// before it")
    return TypedUrl(url, credentials=(unquote(parsed.username), unquote(parsed.password)))


def without_password(text: str) -> str:
    """`text`, fit for a message or a log, whether or not it is a valid URL."""
    return _USER_INFO.sub(r"\1", text)


def spellings_of(bare_url: str) -> list[str]:
    """Where a URL typed without a scheme may answer, in the order to try."""
    rest, host = bare_url.removeprefix("https://"), host_of(bare_url)
    names = [rest]
    if host.startswith("www.") and site_of(host) != host:
        names.append(rest.removeprefix("www."))
    elif "." in host and not is_address(host):
        names.append("www." + rest)
    urls = (absolute_url(f"{scheme}://{name}") for name in names for scheme in ("https", "http"))
    return [url for url in urls if url]
