"""Undo content codings, never past a limit."""

import re
import sys
import zlib
from collections.abc import Callable
from typing import Any

import brotli

from webcensus.web.outcomes import Outcome

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

ACCEPTED = "gzip, deflate, br, zstd"
GZIP_MAGIC = b"\x1f\x8b"

_GZIP_TRAILER_BYTES = 8
_ZSTD_MAGIC = re.compile(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18")
_PIECE_BYTES = 32 * 1024
_MOST_MEMBERS = 100_000


def unpacked(body: bytes, content_encoding: str, limit: int) -> tuple[bytes, Outcome | None]:
    """The content and, if it is not whole, what cut it. Raises ValueError if it is damaged."""
    is_capped, is_whole = False, True
    for coding in reversed(content_encoding.lower().replace(",", " ").split()):
        # Like a browser, pass over a name that is no coding (`utf-8`, `none`).
        if body and (unpack := _UNPACKERS.get(coding)):
            try:
                body, has_ended = unpack(body, limit + 1)
            except (zlib.error, brotli.error, zstd.ZstdError) as error:
                raise ValueError(f"damaged {coding} body") from error
            is_capped, is_whole = is_capped or len(body) > limit, is_whole and has_ended
    if is_capped or len(body) > limit:
        return body[:limit], Outcome.UNPACKED_CAP
    return body, None if is_whole else Outcome.PARTIAL_BODY


def _gzip(body: bytes, most: int) -> tuple[bytes, bool]:
    """Like a browser, it heeds no checksum, and passes over what trails the last member."""
    if not body.startswith(GZIP_MAGIC):
        if not _has_zlib_header(body):
            raise zlib.error("no gzip header")
        return _deflate(body, most)
    content, at = bytearray(), 0
    for _ in range(_MOST_MEMBERS):
        start = _gzip_header_end(body, at)
        at = _unpack_into(content, zlib.decompressobj(-zlib.MAX_WBITS), body, start, most)
        if at < 0 or not body.startswith(GZIP_MAGIC, at := at + _GZIP_TRAILER_BYTES):
            return bytes(content), at >= 0
    return bytes(content), False


def _gzip_header_end(body: bytes, at: int) -> int:
    """RFC 1952 2.3."""
    flags, at = int.from_bytes(body[at + 3 : at + 4]), at + 10
    if flags & 4:
        at += 2 + int.from_bytes(body[at : at + 2], "little")
    for text in (8, 16):  # a name and a comment
        if flags & text:
            at = body.find(b"\0", at) + 1 or len(body)
    return at + (flags & 2)


def _has_zlib_header(body: bytes) -> bool:
    return body[0] & 0x0F == 8 and int.from_bytes(body[:2]) % 31 == 0


def _deflate(body: bytes, most: int) -> tuple[bytes, bool]:
    stream = zlib.decompressobj(-zlib.MAX_WBITS)
    return stream.decompress(body[2:] if _has_zlib_header(body) else body, most), stream.eof


def _brotli(body: bytes, most: int) -> tuple[bytes, bool]:
    stream = brotli.Decompressor()
    content = bytes(stream.process(body, output_buffer_limit=most))
    while len(content) < most and not stream.is_finished() and (more := stream.process(b"", output_buffer_limit=most)):
        content += more
    return content, stream.is_finished()


def _zstd(body: bytes, most: int) -> tuple[bytes, bool]:
    content, at = bytearray(), 0
    for _ in range(_MOST_MEMBERS):  # a server that flushes sends several frames
        at = _unpack_into(content, zstd.ZstdDecompressor(), body, at, most)
        if at < 0 or not _ZSTD_MAGIC.match(body, at):
            return bytes(content), at >= 0
    return bytes(content), False


def _unpack_into(content: bytearray, stream: Any, body: bytes, at: int, most: int) -> int:
    """Where the stream ends in `body`; -1 if it has not. It is fed in pieces, since it copies what it leaves over."""
    while at < len(body) and len(content) < most:
        piece = body[at : at + _PIECE_BYTES]
        content += stream.decompress(piece, most - len(content))
        at += len(piece)
        if stream.eof:
            return at - len(stream.unused_data)
    return -1


_UNPACKERS: dict[str, Callable[[bytes, int], tuple[bytes, bool]]] = {
    "gzip": _gzip,
    "x-gzip": _gzip,
    "deflate": _deflate,
    "br": _brotli,
    "zstd": _zstd,
}
