"""What `forget` has removed, which crawls and imports keep out."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Self
from urllib.parse import unquote

from pydantic import BaseModel, ConfigDict, ValidationError

from webcensus.errors import Refused
from webcensus.store.files import write_text
from webcensus.web.patterns import Patterns, addresses_of
from webcensus.web.urls import host_of

_REPLAYED = re.compile(r"[^?]*?./(https?://.*)")  # an archive's copy of a URL, or its list of copies


class Forgotten(BaseModel):
    """A URL may itself say what was to be forgotten, so a pattern without `*` is kept only as its length and hash."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    patterns: frozenset[str] = frozenset()
    hashed_patterns: frozenset[tuple[int, str]] = frozenset()
    files: frozenset[str] = frozenset()  # by their SHA-256
    imports_to_repeat: frozenset[str] = frozenset()  # runs that may have left out what is now let in again

    @classmethod
    def of(cls, patterns: Iterable[str] = (), files: Iterable[str] = ()) -> Self:
        plain = {pattern: unquote(pattern) for pattern in patterns}
        return cls(
            patterns=frozenset(pattern for pattern, text in plain.items() if "*" in text),
            hashed_patterns=frozenset((len(text), _hash(text)) for text in plain.values() if "*" not in text),
            files=frozenset(files),
        )

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            return cls.model_validate_json(path.read_bytes()) if path.exists() else cls()
        except ValidationError:
            raise Refused(f"{path} is damaged. Put it back from a backup, or what it keeps out would return.") from None

    def write(self, path: Path) -> None:
        write_text(path, self.model_dump_json(indent=2) + "\n")

    def __or__(self, other: Self) -> Self:
        return type(self)(**{name: getattr(self, name) | getattr(other, name) for name in type(self).model_fields})

    def __sub__(self, other: Self) -> Self:
        return type(self)(**{name: getattr(self, name) - getattr(other, name) for name in type(self).model_fields})

    def __bool__(self) -> bool:
        return bool(self.patterns or self.hashed_patterns or self.files)

    def __contains__(self, url: str) -> bool:
        if not (self.patterns or self.hashed_patterns):
            return False
        if url in self._patterns or url in Patterns(self._unhashed_by(url)):
            return True
        replayed = _REPLAYED.match(url)
        return replayed is not None and replayed[1] in self

    def _unhashed_by(self, url: str) -> Iterable[str]:
        """A pattern that covers a URL is the start of its address or the end of its host, so the URL gives it away."""
        host, addresses = host_of(url), addresses_of(url)
        for length, hashes in self._hashes_by_length.items():
            for text in {host[-length:], *(address[:length] for address in addresses)}:
                if _hash(text) in hashes:
                    yield text.replace("%", "%25")

    @cached_property
    def _patterns(self) -> Patterns:
        return Patterns(self.patterns)

    @cached_property
    def _hashes_by_length(self) -> dict[int, set[str]]:
        by_length = defaultdict(set)
        for length, digest in self.hashed_patterns:
            by_length[length].add(digest)
        return by_length


def _hash(text: str) -> str:
    return sha256(text.encode()).hexdigest()
