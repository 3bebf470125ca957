"""Digests as archives write them: `sha1:` and base 32 as a rule, but also bare, in hex or in base 64."""

import hashlib
import re
from base64 import b16decode, b32decode, b32encode, urlsafe_b64decode
from collections.abc import Callable
from contextlib import suppress

_USUAL = re.compile(r"sha1:([A-Z2-7]{32})")
_DECODERS: tuple[Callable[[str], bytes], ...] = (
    lambda text: b16decode(text, casefold=True),
    lambda text: b32decode(text + "=" * (-len(text) % 8), casefold=True),
    lambda text: urlsafe_b64decode(text + "=" * (-len(text) % 4)),
)
_ALGORITHMS = {16: "md5", 20: "sha1", 32: "sha256", 64: "sha512"}  # by the length of their digests


def digest_from(written: str | None) -> str | None:
    """One spelling for each digest, so that files from different tools can refer to each other."""
    if usual := _USUAL.fullmatch(written or ""):
        return usual[1]
    value = _decoded(written)
    return _spelt(value) if value else None


def computed_digest(payload: bytes) -> str:
    return _spelt(hashlib.sha1(payload, usedforsecurity=False).digest())


def is_contradicted(written: str | None, block: bytes) -> bool:
    value = _decoded(written)
    if not written or not value or written.lower().replace("-", "").partition(":")[0] != _ALGORITHMS[len(value)]:
        return False
    return hashlib.new(_ALGORITHMS[len(value)], block, usedforsecurity=False).digest() != value


def _decoded(written: str | None) -> bytes | None:
    text = (written or "").rpartition(":")[2].strip("= ")
    for decode in _DECODERS if text else ():
        with suppress(ValueError):
            if len(value := decode(text)) in _ALGORITHMS:
                return value
    return None


def _spelt(value: bytes) -> str:
    return b32encode(value).decode().rstrip("=")
