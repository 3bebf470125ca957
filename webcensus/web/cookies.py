"""Cookies by RFC 6265bis, which is what browsers do: a bad attribute is passed over, and a bad cookie alone is lost."""

import re
from datetime import datetime

from webcensus.web.headers import http_moment
from webcensus.web.sites import is_under, registrable_domain
from webcensus.web.urls import host_of, path_of

# By domain, path and name: the pair as it is sent, whether it is for that host only, and whether for https only.
Cookies = dict[tuple[str, str, str], tuple[str, bool, bool]]

_CONTROL = re.compile(r"[\0-\x08\n-\x1f\x7f]")
_PAIR_LENGTH = 4096
_MOST = 180  # as Chromium keeps for a domain


def keep_cookie(cookies: Cookies, set_cookie: str, url: str, now: datetime) -> None:
    pair, *rest = set_cookie.split(";")
    name, _, value = (part.strip(" \t") for part in (pair if "=" in pair else f"={pair}").partition("="))
    attributes = {key.strip().lower(): said.strip() for key, _, said in (each.partition("=") for each in rest)}
    host, domain = host_of(url), attributes.get("domain", "").removeprefix(".").lower()
    if _CONTROL.search(set_cookie) or not 0 < len(name + value) <= _PAIR_LENGTH:
        return
    site = registrable_domain(host) if domain else None
    is_shared = bool(site and is_under(domain, site) and is_under(host, domain))
    if domain not in ("", host) and not is_shared:
        return
    path = attributes.get("path", "")
    key = domain or host, path if path.startswith("/") else _path(url).rpartition("/")[0] or "/", name
    if _has_expired(attributes, now):
        cookies.pop(key, None)
    elif key in cookies or len(cookies) < _MOST:
        cookies[key] = f"{name}={value}" if name else value, not is_shared, "secure" in attributes


def cookie_header(cookies: Cookies, url: str) -> str:
    host, asked = host_of(url), _path(url)
    return "; ".join(
        pair
        for (domain, path, _), (pair, is_host_only, is_secure) in sorted(cookies.items(), key=lambda c: -len(c[0][1]))
        if (host == domain if is_host_only else is_under(host, domain))
        and (asked == path or asked.startswith(path.removesuffix("/") + "/"))
        and (url.startswith("https:") or not is_secure)
    )


def _path(url: str) -> str:
    return path_of(url).partition("?")[0]


def _has_expired(attributes: dict[str, str], now: datetime) -> bool:
    """A chain of redirects is over in moments, so a cookie that is alive now is taken to outlast it."""
    if re.fullmatch(r"-?[0-9]+", age := attributes.get("max-age", "")):
        return age.startswith("-") or not age.strip("0")
    return (http_moment(attributes.get("expires", "")) or now) < now
