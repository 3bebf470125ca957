"""URLs as the WHATWG standard serialises them, without fragment or credentials."""

import re
from functools import lru_cache
from urllib.parse import quote

from ada_url import join_url, normalize_url

from webcensus.web import limits

DEFAULT_PORTS = {"http": 80, "https": 443, "ftp": 21, "gopher": 70}

_SERIALISED = re.compile(r"([a-z][a-z0-9+.-]*):(?://(\[[^\]]*\]|[^/?:]*)(?::(\d+))?)?")
_CREDENTIALS = re.compile(r"^([a-z][a-z0-9+.-]*://)[^/?]*@")
_ASCII = "".join(map(chr, range(128)))


def absolute_url(reference: str, base: str | None = None, encoding: str = "utf-8") -> str | None:
    """Where a browser would go from `base`, a document in `encoding`; None if nowhere."""
    if encoding != "utf-8" and not reference.isascii():
        reference = _with_query_in(encoding, reference)
    try:
        url: str = normalize_url(reference) if base is None else join_url(base, reference)
    except ValueError:
        return None
    url = url.partition("#")[0]
    return _CREDENTIALS.sub(r"\1", url) if "@" in url else url


def _with_query_in(encoding: str, reference: str) -> str:
    """Browsers send a link's query in the encoding of its page, and its path in UTF-8."""
    path, mark, query = reference.partition("?")
    if encoding.startswith("utf-16"):
        return reference
    return path + mark + "".join(c if c.isascii() else _escaped(c, encoding) for c in query)


def _escaped(character: str, encoding: str) -> str:
    try:
        return quote(character.encode(encoding), safe=_ASCII.replace("#", ""))
    except UnicodeEncodeError:
        return f"%26%23{ord(character)}%3B"


def clipped(url: str) -> str:
    """One character past the limit is kept, so that a cut URL still breaks it and is never fetched."""
    return url[: limits.URL_LENGTH + 1]


def origin_of(url: str) -> str:
    """Scheme, host and port as written: `https://a.example:8443`."""
    match = _SERIALISED.match(url)
    return match[0] if match else ""


def path_of(url: str) -> str:
    """Everything after the origin, the query included."""
    return url[len(origin_of(url)) :]


def scheme_of(url: str) -> str:
    return url.partition(":")[0]


def host_of(url: str) -> str:
    """The host as DNS sees it: lower case, no final dot. Empty for `mailto:` and its kin."""
    return _host_and_port(origin_of(url))[0]


def port_of(url: str) -> int:
    return _host_and_port(origin_of(url))[1]


@lru_cache(maxsize=65536)
def _host_and_port(origin: str) -> tuple[str, int]:
    match = _SERIALISED.match(origin)
    if not match:
        return "", 0
    scheme, host, port = match.groups()
    return (host or "").lower().rstrip("."), int(port) if port else DEFAULT_PORTS.get(scheme, 0)


def is_fetchable(url: str) -> bool:
    return scheme_of(url) in DEFAULT_PORTS and bool(host_of(url))
