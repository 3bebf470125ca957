"""Objects in S3, or in any store that speaks its API, with as much of a path's manner as an import needs."""

import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache
from glob import escape
from pathlib import Path
from typing import IO, Any, Self

from webcensus.errors import Failed, Refused
from webcensus.web.limits import MIB

SCHEME = "s3://"
_BUCKET = re.compile(r"[\w.-]{3,255}", re.ASCII)
_WILDCARD = re.compile(r"[*?\[]")


@dataclass(frozen=True)
class S3Object:
    bucket: str
    key: str
    size: int
    modified_ns: int

    def __str__(self) -> str:
        return f"{SCHEME}{self.bucket}/{self.key}"

    @property
    def name(self) -> str:
        return self.key.rpartition("/")[2]

    def absolute(self) -> Self:
        return self

    resolve = absolute

    def open(self, _mode: str = "rb") -> IO[bytes]:
        return io.BufferedReader(_Ranges(self), MIB)


Location = Path | S3Object


def objects_at(url: str) -> list[tuple[S3Object, bool]]:
    """The object, or those below the folder, or those that match the pattern. Each with whether it was named."""
    from pyarrow.fs import FileSelector, FileType

    bucket, _, key = url.removeprefix(SCHEME).partition("/")
    if not _BUCKET.fullmatch(bucket):  # it may hold a password, so the message does not repeat it
        raise Refused("Write s3://BUCKET/PREFIX. Keys go in AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.")
    with _as_failure(url):
        store = _store(bucket)
        found = [store.get_file_info(f"{bucket}/{key}".rstrip("/"))]
        is_named = found[0].type != FileType.Directory
        if found[0].type != FileType.File:
            pattern = _pattern_for(key, is_folder=not is_named)
            folder = _WILDCARD.split(key)[0].rpartition("/")[0] if is_named else key
            listed = store.get_file_info(FileSelector(f"{bucket}/{folder}".rstrip("/"), True, recursive=True))
            found = [each for each in listed if fnmatchcase(each.path.partition("/")[2], pattern)]
    objects = [
        S3Object(bucket, each.path.partition("/")[2], each.size, each.mtime_ns) for each in found if each.is_file
    ]
    if not objects:
        raise Refused(f"There is no object at {url}.")
    return [(each, is_named) for each in sorted(objects, key=str) if is_named or not each.name.startswith(".")]


def _pattern_for(key: str, *, is_folder: bool) -> str:
    """A key without wildcards is a prefix."""
    if is_folder:
        return escape(f"{key.rstrip('/')}/".lstrip("/")) + "*"
    return key if _WILDCARD.search(key) else f"{key}*"


@cache
def _store(bucket: str) -> Any:
    from pyarrow.fs import FileSystem

    # Or Amazon's library would ask a link-local address for credentials, which nobody has named.
    os.environ.setdefault("AWS_EC2_METADATA_DISABLED", "true")
    return FileSystem.from_uri(SCHEME + bucket)[0]


@contextmanager
def _as_failure(what: object) -> Iterator[None]:
    """No OSError, which readers take for damage. An outage says nothing of a file."""
    try:
        yield
    except (OSError, ValueError) as error:
        raise Failed(f"{what} cannot be read: {error}") from None


class _Ranges(io.RawIOBase):
    def __init__(self, found: S3Object) -> None:
        self._object = found
        with _as_failure(found):
            self._file = _store(found.bucket).open_input_file(f"{found.bucket}/{found.key}")
        self._position = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        self._position = max(offset + (0, self._position, self._object.size)[whence], 0)
        return self._position

    def readinto(self, buffer: Any) -> int:
        with _as_failure(self._object):
            piece = self._file.read_at(len(buffer), self._position) if self._position < self._object.size else b""
        buffer[: len(piece)] = piece
        self._position += len(piece)
        return len(piece)
