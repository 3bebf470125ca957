"""URLs as people type them: perhaps with no scheme, perhaps with a password."""

import re
from dataclasses import dataclass, field
from urllib.parse import unquote

from ada_url import URL

from webcensus.web.sites import is_address, site_of
from webcensus.web.urls import absolute_url, host_of, is_fetchable

_HAS_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:/|(?:https?|ftp|gopher|mailto|tel|javascript|data|urn):", re.I)
_HOST_NAME = re.compile(r"(?:[a-z0-9_-]{1,63}\.)*[a-z0-9_-]{1,63}")
# A password as it is typed may hold anything, and digits before a slash pass for a port. A real port follows an
# address or localhost, or has its `@` where paths and queries do: `/@ann`, `?to=ann@a.example`, `logo@2x.png`.
_REAL_PORT = r"(?:localhost|[\d.]+):\d+[/?#]|[^/:\s]*\.[^/:\s]*:\d+(?=[/?#])[^@]*(?:/@|=[^@]*@|@\dx\.)"
_WITH_PASSWORD = rf"(?!\[|{_REAL_PORT})[^/:\s]{{0,256}}+:(?!//)(?:(?!://).){{0,256}}@"
_USER_INFO = re.compile(rf"(//|^(?![^/:]*:\s))(?:{_WITH_PASSWORD})|(//)[^/?#\s]*@", re.S)
_CUT_PASSWORD = re.compile(r"(//[^/\s:\[]*):(?!\d+\b|[/\s]|$).*", re.S)
_PLAIN_PASSWORD = re.compile(r"[^/?#\\\s]*@[^@]*(?:(?:/|=[^@/]*)@[^@]*)*")  # no doubt where it ends


@dataclass(slots=True, unsafe_hash=True)  # a frozen one takes three times as long to make, and lists are long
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
    if "@" in full and _is_password_in_doubt(full):
        raise ValueError("in a password, write / ? # @ and space as %2F %3F %23 %40 and %20; elsewhere, @ as %40")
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


def _is_password_in_doubt(url: str) -> bool:
    """A browser would take part of it for the host or the path, which would then be stored and sent."""
    rest = url.partition(":")[2].lstrip("/")
    return bool(re.match(_WITH_PASSWORD, rest)) and not _PLAIN_PASSWORD.fullmatch(rest)


def without_cut_password(text: str) -> str:
    """For a piece of a line. A space or a delimiter inside a password parts it from the `@` that marks it."""
    return _CUT_PASSWORD.sub(r"\1:…", text)


def without_password(text: str) -> str:
    """`text`, fit for a message or a log, whether or not it is a valid URL."""
    return _USER_INFO.sub(r"\1\2", text) if "@" in text else text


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
