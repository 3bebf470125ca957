"""Take records out of the WARCs that `crawl --warc` wrote.

Each gives way to a blank one of the same length, so that the offsets in `fetches` and in exported indexes still hold.
"""

import re
import shutil
import struct
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, NamedTuple

from webcensus.errors import Failed
from webcensus.store.files import written_whole

_GZIP = 31
_CHUNK = 1 << 16
_KEPT_FIELDS = re.compile(rb"^WARC-(?:Record-ID|Date): .*\n", re.M)
_TARGET = re.compile(rb"^WARC-Target-URI: (.*)\r$", re.M)


class Member(NamedTuple):
    offset: int
    length: int
    head: bytes  # the record's own headers; empty for an end that a kill cut off


def members_to_blank(path: Path, is_going: Callable[[str], bool]) -> list[Member]:
    with path.open("rb") as file:
        try:
            return [
                member
                for member in _members(file)
                if not member.head or ((url := _TARGET.search(member.head)) and is_going(url[1].decode()))
            ]
        except zlib.error:
            raise Failed(f"{path} is damaged, so its records cannot be told apart. Move it away first.") from None


def _members(file: IO[bytes]) -> Iterator[Member]:
    offset, rest = 0, b""
    while rest := rest or file.read(_CHUNK):
        unpacker, start = zlib.decompressobj(_GZIP), b""
        while rest and not unpacker.eof:
            unpacked = unpacker.decompress(rest)
            start += unpacked[: _CHUNK - len(start)]
            rest = unpacker.unused_data if unpacker.eof else file.read(_CHUNK)
        end = file.tell() - len(rest)
        yield Member(offset, end - offset, start.partition(b"\r\n\r\n")[0] + b"\r\n" if unpacker.eof else b"")
        offset = end


def write_blanked(path: Path, copy: Path, members: list[Member]) -> None:
    copy.parent.mkdir(exist_ok=True)
    with written_whole(copy) as aside:
        shutil.copy(path, aside)
        with aside.open("rb+") as file:
            for member in members:
                file.seek(member.offset)
                if member.head:
                    file.write(_blank(member))
                else:
                    file.truncate()


def _blank(member: Member) -> bytes:
    """An empty metadata record, in a gzip member whose comment (RFC 1952, FCOMMENT) makes up the length."""
    fields = b"".join(_KEPT_FIELDS.findall(member.head))
    record = b"WARC/1.1\r\nWARC-Type: metadata\r\n" + fields + b"Content-Length: 0\r\n\r\n\r\n\r\n"
    start = b"\x1f\x8b\x08\x10\0\0\0\0\0\xff"
    end = b"\0" + zlib.compress(record, wbits=-15) + struct.pack("<II", zlib.crc32(record), len(record))
    return start.ljust(member.length - len(end)) + end
