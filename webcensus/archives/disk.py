"""How much disk an import will need, judged from the start of a few of its files."""

import zlib
from collections import defaultdict

from webcensus.archives.readers.records import Record, Skipped
from webcensus.archives.sources import Part, Source
from webcensus.web.limits import MIB

_SAMPLED_FILES = 3
_SAMPLED_BYTES = 2 * MIB
_ROW_BYTES = 150
# The body, and then its text and links, once in raw/ and twice over while the warehouse is built and published.
_TIMES_PACKED_TEXT = 4
_TIMES_A_PART = 4


def bytes_needed(sources: list[Source]) -> int:
    by_format = defaultdict(list)
    for source in sources:
        by_format[source.format, getattr(source, "is_gzip", False)].append(source)
    needed = 0.0
    for alike in by_format.values():
        samples = [_sample(source) for source in alike[:: -(-len(alike) // _SAMPLED_FILES)]]
        read, made = map(sum, zip(*samples, strict=True))
        needed += sum(source.size for source in alike) * made / max(read, 1)
    return round(needed)


def _sample(source: Source) -> tuple[int, int]:
    """Bytes read, and the disk that they would take."""
    if isinstance(source, Part):
        return source.size, source.size * _TIMES_A_PART
    made = 0
    with source.opened() as stream:
        for item in source.items(stream):
            made += 0 if isinstance(item, Skipped) else 3 * _ROW_BYTES
            if isinstance(item, Record) and b"text/" in item.block[:4096]:
                made += _TIMES_PACKED_TEXT * len(zlib.compress(item.block, 1))
            if stream.position > _SAMPLED_BYTES or made > 20 * _SAMPLED_BYTES:
                break
        return stream.position, made
