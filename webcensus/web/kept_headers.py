"""The response headers that a census keeps: no cookie or credential, and no more than a few kilobytes."""

import re
from base64 import b64decode
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache

from webcensus.web import limits
from webcensus.web.typed import without_password

REMOVED = "…"
_SECRET = (
    r"cookie|auth(?!or(?![a-z]))|token|secret|sess|[cx]srf|passw|pwd|credential|signature|jwt|bearer|saml|ticket|login"
    r"|user(?!.?agent)|key(?![a-z])|(?<![a-z])(?:sid|sig|otp|pass|cfid|oscsid|zenid)(?![a-z])"
)
_SECRET_NAME = re.compile(rf"^(?!access-control-).*(?:{_SECRET})").match
_SECRET_VALUE = re.compile(
    rf"""((?:(?:{_SECRET})[\w.-]{{0,40}}+|[?&]code)(?:=|%3d|":\s?)"?|\b(?:basic|bearer|negotiate|ntlm)\ (?=\S{{8}}))
    [^\s&;,"'<>]+ | \beyJ[\w-]{{8,}}+\.[\w.-]+""",  # a parameter, a scheme's credentials, or a JSON web token
    re.I | re.X,
)
# Dates, sizes and validators differ from answer to answer, and would only crowd the others out of the cache.
_PLAIN = frozenset({"date", "expires", "last-modified", "content-length", "etag", "age"})
_SHORTEST_SECRET = 8  # a cookie such as `lang=en` would be found everywhere
_KEPT_FIRST = (
    "strict-transport-security", "content-security-policy", "x-frame-options", "x-content-type-options",
    "referrer-policy", "permissions-policy", "content-type", "last-modified", "server",
)  # fmt: skip


def kept_headers(received: Mapping[str, str], sent: Mapping[str, str] | None = None) -> dict[str, str]:
    """`received` has names in lower case. A secret of this exchange is taken out of any header that repeats it."""
    kept = {}
    for name, value in received.items():
        if name in _PLAIN and len(value) < limits.HEADER_LENGTH:
            kept[name] = value
        elif len(name) <= limits.KEPT_HEADER_NAME:
            cleaned = _cleaned(name, value[: limits.KEPT_HEADER_LENGTH + 1])
            if cleaned is not None:
                kept[name] = cleaned
    for secret in _secrets(received, sent or {}):
        for name in [name for name, value in kept.items() if secret in value]:
            kept[name] = kept[name].replace(secret, REMOVED)
    is_large = len(kept) > limits.KEPT_HEADERS or sum(map(len, kept.values())) > limits.KEPT_HEAD_LENGTH
    return _within_bounds(kept) if is_large else kept


@lru_cache(1024)
def _cleaned(name: str, value: str) -> str | None:
    if _SECRET_NAME(name):
        return None
    if len(value) > limits.KEPT_HEADER_LENGTH:  # at a space, since half a secret would not be known for one
        value = value.rpartition(" ")[0] + REMOVED
    return _SECRET_VALUE.sub(rf"\1{REMOVED}", without_password(value))


def _secrets(received: Mapping[str, str], sent: Mapping[str, str]) -> set[str]:
    """The values of cookies, and of the request's credentials and custom headers."""
    pieces = [value for name, value in sent.items() if _is_private(name)]
    if "set-cookie" in received:
        pieces += [line.partition(";")[0] for line in received["set-cookie"].split("\n")]
    if not pieces:
        return set()
    if (basic := sent.get("Authorization", "")).startswith("Basic "):
        with suppress(ValueError):
            pieces.append(b64decode(basic[6:]).decode().partition(":")[2])
    words = (word for piece in pieces for word in re.split(r"""(?:^|;\s*)[^=;\s]*=(?=[^=])|[\s;"]""", piece))
    return {word.rstrip("=") for word in words if len(word) >= _SHORTEST_SECRET}


@lru_cache(64)
def _is_private(name: str) -> bool:
    return name.lower().startswith("x-") or bool(_SECRET_NAME(name.lower()))


def _within_bounds(headers: dict[str, str]) -> dict[str, str]:
    kept, room = {}, limits.KEPT_HEAD_LENGTH
    for name in sorted(headers, key=lambda name: (name not in _KEPT_FIRST, len(headers[name])))[: limits.KEPT_HEADERS]:
        if len(headers[name]) <= room:
            kept[name] = headers[name]
            room -= len(headers[name])
    return kept
