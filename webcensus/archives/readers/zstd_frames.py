"""Zstandard as WARCs use it: a frame a record, perhaps after a dictionary (IIPC, "Zstandard Compression for WARC")."""

import re
from typing import IO

from backports.zstd import ZstdDecompressor, ZstdDict, ZstdError

from webcensus.web.limits import MIB

FRAME_START = b"\x28\xb5\x2f\xfd"
ZSTD_START = re.compile(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18")  # or a frame that is to be skipped
_DICTIONARY_START = b"\x5d\x2a\x4d\x18"
_DICTIONARY_BYTES = 64 * MIB  # the standard asks for 8


class Frame:
    """Unpacks one frame, and behaves as zlib's `decompressobj` does."""

    def __init__(self, dictionary: ZstdDict | None) -> None:
        self._unpacker = ZstdDecompressor(dictionary.as_digested_dict if dictionary else None)
        self.eof = False
        self.unused_data = self.unconsumed_tail = b""

    def decompress(self, packed: bytes, most: int) -> bytes:
        unpacker = self._unpacker
        given, self.unconsumed_tail = (packed, b"") if unpacker.needs_input else (b"", packed)
        content: bytes = unpacker.decompress(given, most)
        if unpacker.eof:
            self.eof, self.unused_data = True, unpacker.unused_data + self.unconsumed_tail
        return content


def dictionary_in(file: IO[bytes]) -> ZstdDict | None:
    """None if the file begins with none. Without one that is damaged, each frame that needs it is damaged too."""
    file.seek(0)
    if file.read(len(_DICTIONARY_START)) != _DICTIONARY_START:
        return None
    content = file.read(min(int.from_bytes(file.read(4), "little"), _DICTIONARY_BYTES))
    try:
        if content.startswith(FRAME_START):
            content = ZstdDecompressor().decompress(content, _DICTIONARY_BYTES)
        dictionary = ZstdDict(content)
        Frame(dictionary)  # its tables are first checked here
    except (ZstdError, ValueError):
        return None
    return dictionary
