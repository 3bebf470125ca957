"""The rules that group hosts into sites."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from importlib.resources import files
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from publicsuffixlist import PublicSuffixList

_IPV4 = re.compile(r"\d+\.\d+\.\d+\.\d+")

_SECOND_LEVELS_1996 = frozenset({"co", "com", "ac", "edu"})
_SERVICES_1996 = frozenset({"army", "af", "navy"})
_PROVINCES = frozenset("ab bc mb nb nf nl ns nt nu on pe qc sk yk".split())  # noqa: SIM905


@cache
def _suffixes() -> "PublicSuffixList":
    from publicsuffixlist import PublicSuffixList  # many processes never ask

    return PublicSuffixList()


def suffix_list_date() -> str:
    """The day on which the installed list was published, as its own head gives it."""
    text = files("publicsuffixlist").joinpath("public_suffix_list.dat").read_text("utf-8")
    return text.partition("// VERSION: ")[2][: len("2026-12-17")]


def is_address(host: str) -> bool:
    return host.startswith("[") or _IPV4.fullmatch(host) is not None


def suffix_of(host: str) -> str | None:
    """The public suffix. An ending that the list lacks is one by the list's default rule."""
    if is_address(host) or "." not in host:
        return None
    return _suffixes().publicsuffix(host) or host.rpartition(".")[2]


def registrable_domain(host: str) -> str | None:
    """The public suffix and one label more; None where the host has no such label."""
    suffix, labels = suffix_of(host), host.split(".")
    if suffix is None or "" in labels or suffix == host:
        return None
    return ".".join(labels[-suffix.count(".") - 2 :])


@lru_cache(maxsize=65536)
def site_of(host: str) -> str:
    return registrable_domain(host) or host


def site_1996_of(host: str) -> str:
    """Bray's rule: one label before an ending that his table of 1996 names."""
    if is_address(host):
        return host
    labels = host.split(".")
    return ".".join(labels[-_ending_length_1996(labels) - 1 :])


def _ending_length_1996(labels: list[str]) -> int:
    third, second, top = ["", "", *labels][-3:]
    if top == "mil":
        return 2 if second in _SERVICES_1996 else 1
    if top == "us" and len(second) == 2:  # a state
        return 3 if third == "k12" else 2
    if top == "ca" and second in _PROVINCES:
        return 2
    return 2 if len(top) == 2 and (second in _SECOND_LEVELS_1996 or second == "k12") else 1


def is_under(host: str, suffix: str) -> bool:
    return host == suffix or host.endswith("." + suffix)


SITE_RULES: dict[str, Callable[[str], str]] = {"suffix": site_of, "1996": site_1996_of, "host": str}
