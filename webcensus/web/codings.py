"""Undo content codings, never past a limit."""

import sys
import zlib
from collections.abc import Callable

import brotli

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

ACCEPTED = "gzip, deflate, br, zstd"
GZIP_MAGIC = b"\x1f\x8b"


def unpacked(body: bytes, content_encoding: str, limit: int) -> tuple[bytes, bool]:
    """The content, and whether the limit cut it. Raises ValueError if it is damaged."""
    is_cut = False
    for coding in reversed(content_encoding.lower().replace(",", " ").split()):
        # Like a browser, pass over a name that is no coding (`utf-8`, `none`).
        if body and (unpack := _UNPACKERS.get(coding)):
            try:
                body = unpack(body, limit + 1)
            except (zlib.error, brotli.error, zstd.ZstdError) as error:
                raise ValueError(f"damaged {coding} body") from error
            is_cut = is_cut or len(body) > limit
    return body[:limit], is_cut or len(body) > limit


def _gzip(body: bytes, most: int) -> bytes:
    return zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(body, most)


def _deflate(body: bytes, most: int) -> bytes:
    has_zlib_header = body[0] & 0x0F == 8 and int.from_bytes(body[:2]) % 31 == 0
    return zlib.decompressobj(zlib.MAX_WBITS * (1 if has_zlib_header else -1)).decompress(body, most)


def _brotli(body: bytes, most: int) -> bytes:
    return bytes(brotli.Decompressor().process(body, output_buffer_limit=most))


def _zstd(body: bytes, most: int) -> bytes:
    content = bytearray()
    while body and len(content) < most:  # a server that flushes sends several frames
        frame = zstd.ZstdDecompressor()
        content += frame.decompress(body, most - len(content))
        body = frame.unused_data
    return bytes(content)


_UNPACKERS: dict[str, Callable[[bytes, int], bytes]] = {
    "gzip": _gzip,
    "x-gzip": _gzip,
    "deflate": _deflate,
    "br": _brotli,
    "zstd": _zstd,
}
