"""The options that persist in `census.json`, and the one place that checks them."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from ipaddress import ip_network
from typing import Any

from webcensus.errors import Refused
from webcensus.web import limits
from webcensus.web.scope import SCOPES
from webcensus.web.sites import SITE_RULES
from webcensus.web.typed import typed_url
from webcensus.web.urls import absolute_url, host_of, path_of

_YES, _NO = ("true", "yes", "1"), ("false", "no", "0")
_EMAIL = re.compile(r"[\w.+'-]+@[\w-]+(\.[\w-]+)+", re.ASCII)


@dataclass(frozen=True)
class Options:
    scope: str = "site"
    within: tuple[str, ...] = ()
    max_pages_per_site: int = limits.PAGES_A_SITE
    max_depth: int = limits.DEPTH
    delay: float = 1.0
    timeout: float = 60.0
    contact: str | None = None
    allow_network: tuple[str, ...] = ()
    site_rule: str = "suffix"
    warc: bool = False
    name: str | None = None  # of the crawl, in Redis

    def updated(self, given: Mapping[str, Any]) -> "Options":
        """These options with the `given` ones, as text or as values, in their place. None changes nothing."""
        changes = {name: checked(name, value) for name, value in given.items() if value is not None}
        if changes.get("within"):
            changes.setdefault("scope", "web")
        elif "scope" in changes:
            changes["within"] = ()
        return replace(self, **changes)


def checked(name: str, value: object) -> Any:
    if name not in _CHECKS:
        raise Refused(f"There is no option {_flag_of(name)}.")
    return _passed(name, value, *_CHECKS[name])


def bounded(name: str, value: object, kind: Callable[[str], float], least: float, most: float) -> Any:
    """A number that only one command takes. None stays None."""
    wanted = f"{'a whole number' if kind is int else 'a number'} from {least:,} to {most:,}"
    return None if value is None else _passed(name, value, _number(kind, least, most), wanted)


def items_in(value: str | Iterable[str]) -> list[str]:
    """The distinct words of an option that may be repeated or hold a list."""
    return list(dict.fromkeys((value if isinstance(value, str) else " ".join(value)).replace(",", " ").split()))


def _passed(name: str, value: object, check: Callable[[Any], object], wanted: str) -> Any:
    try:
        return check(value)
    except (ValueError, TypeError):
        shown = ", ".join(map(str, value)) if isinstance(value, list | tuple) else value
        raise Refused(f"{_flag_of(name)} takes {wanted}, not '{shown}'.") from None


def _flag_of(name: str) -> str:
    return "--" + name.replace("_", "-")


def _one_of(choices: Iterable[str]) -> Callable[[object], str]:
    names = list(choices)
    return lambda value: names[names.index(str(value).lower())]


def _name(value: object) -> str:
    if not re.fullmatch(r"[\w.-]{1,64}", str(value), re.ASCII):
        raise ValueError
    return str(value)


def _flag(value: object) -> bool:
    return _one_of(_YES + _NO)(value) in _YES


def _number(kind: Callable[[str], float], least: float, most: float = 1e15) -> Callable[[object], float]:
    def check(value: object) -> float:
        number = kind(str(value))
        if not least <= number <= most:
            raise ValueError
        return number

    return check


def _each(check: Callable[[str], str]) -> Callable[[Any], tuple[str, ...]]:
    return lambda value: tuple(dict.fromkeys(map(check, items_in(value))))


def _suffix(text: str) -> str:
    url = typed_url(text.lstrip("*.")).url
    if path_of(url) != "/":
        raise ValueError
    return host_of(url)


def _contact(value: object) -> str | None:
    text = str(value).strip().removeprefix("mailto:")
    if not text or _EMAIL.fullmatch(text):
        return text or None
    url = absolute_url(text)
    if url is None or not url.startswith(("http://", "https://")):
        raise ValueError
    return url


_CHECKS: dict[str, tuple[Callable[[Any], object], str]] = {
    "scope": (_one_of(SCOPES), "site, host, prefix or web"),
    "within": (_each(_suffix), "the end of a host name, such as gov.uk"),
    "max_pages": (_number(int, 1), "a whole number from 1 up"),
    "max_pages_per_site": (_number(int, 1), "a whole number from 1 up"),
    "max_depth": (_number(int, 0), "a whole number from 0 up"),
    "delay": (_number(float, 0), "seconds, from 0 up"),
    "timeout": (_number(float, 0.01), "seconds, more than 0"),
    "seconds": (_number(float, 0.01), "seconds, more than 0"),
    "contact": (_contact, "an email address or an http(s) URL"),
    "allow_network": (
        _each(lambda text: str(ip_network(text, strict=False))),
        "a network, such as 10.1.0.0/16",
    ),
    "name": (_name, "up to 64 letters, digits, dots and dashes"),
    "workers": (_number(int, 1, 64), "a whole number from 1 to 64"),
    "warc": (_flag, "true or false"),
    "links": (_flag, "true or false"),
    "yes": (_flag, "true or false"),
    "per_year": (_number(int, 1), "a whole number from 1 up"),
    "random_seed": (_number(int, 0, 2**63 - 1), "a whole number from 0 up"),
    "site_rule": (_one_of(SITE_RULES), "suffix, 1996 or host"),
}
