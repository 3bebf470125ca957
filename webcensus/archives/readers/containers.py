"""Cut a WARC or an ARC into records. One that is damaged costs only itself.

FastWARC and warcio both stop at the first damage, and hand over a record that is cut off as if it were whole.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from webcensus.archives.readers.methods import METHOD_BYTES, without_requests
from webcensus.archives.readers.records import Item, Record, Skip, Skipped
from webcensus.archives.readers.stream import CutOff, Damaged, Stream
from webcensus.archives.readers.summaries import TYPES, WAT, wat_item
from webcensus.web import limits
from webcensus.web.headers import HEAD_END, content_length, header_pairs

KEPT_BYTES = limits.BODY_BYTES + limits.MIB  # room for the HTTP head and for chunk marks
_HEAD_BYTES = 256 * 1024
_LINE_END = re.compile(rb"\n")
_ARC_URL = rb"(?:https?://|ftp://|gopher://|filedesc://|dns:|whois:|news:)"
# URL, address, date and type; version 2 has five more fields before the length.
_ARC_LINE = re.compile(rb"([a-z][a-z0-9+.-]{0,20}:.{0,5000}?) (\S*) (\d{12,17}) (\S*).{0,2000} (\d{1,18}) ?\r?\n")
_KEPT_BY_TYPE = dict.fromkeys(("response", "resource", "revisit"), KEPT_BYTES) | {"request": METHOD_BYTES}
_SKIPPED_TYPES = dict.fromkeys(("warcinfo", "metadata"), Skip.BOOKKEEPING)


@dataclass(frozen=True)
class Container:
    start: re.Pattern[bytes]  # strict enough to be searched for in anything
    read_head: Callable[[Stream], dict[str, str]]
    terminator: bytes

    def records(self, stream: Stream) -> Iterator[Item]:
        return without_requests(self._items(stream))

    def _items(self, stream: Stream) -> Iterator[Item]:
        while True:
            mark = stream.mark()
            try:
                if not stream.peek(1):
                    return
                if not stream.pass_line_ends():
                    yield self._record(stream, mark.offset)
            except Damaged as damage:
                yield Skipped(Skip.DAMAGED, mark.offset, str(damage))
                stream.rewind(mark)
                if not stream.scan_to(self.start):
                    return

    def _record(self, stream: Stream, offset: int) -> Item:
        is_at_offset = stream.is_at_offset
        fields = self.read_head(stream)
        length = content_length(fields.get("content-length"))
        if length is None:
            raise Damaged("it states no length")
        kind = fields.get("warc-type", "").lower()
        is_summary = kind in TYPES and fields.get("content-type", "").lower().startswith(TYPES[kind])
        block = self._block(stream, length, KEPT_BYTES if is_summary else _KEPT_BY_TYPE.get(kind, 0))
        is_terminated = stream.pass_line_ends().startswith(self.terminator)
        after = stream.peek(8192, within_member=True)
        if after and not self.start.match(after) and not is_terminated:
            raise Damaged("it does not end where its length says")
        if kind in _KEPT_BY_TYPE or is_summary:
            if stream.is_gzip and stream.is_between_members:  # gzip's own checksum has just vouched for it
                fields.pop("warc-block-digest", None)
            record = Record(offset, fields, block, length, is_at_offset)
            return wat_item(record) if kind == WAT else record
        if not kind:
            return Skipped(Skip.DAMAGED, offset, "it states no type")
        return Skipped(_SKIPPED_TYPES.get(kind, Skip.DERIVED))

    def _block(self, stream: Stream, length: int, kept: int) -> bytes:
        pieces, taken = [], 0
        while taken < length:
            if stream.is_between_members and self.start.match(stream.next_member()):
                raise Damaged("it is shorter than its length says")
            piece = stream.take(length - taken)
            if not piece:
                raise CutOff
            if taken < kept:
                pieces.append(piece)
            taken += len(piece)
        return b"".join(pieces)[:kept]


def _warc_head(stream: Stream) -> dict[str, str]:
    if stream.peek(5) != b"WARC/":
        raise Damaged("it does not begin as a WARC record")
    head = stream.take_through(HEAD_END, _HEAD_BYTES)
    if head is None:
        raise Damaged("its header has no end")
    return {name.decode().lower(): value.decode(errors="surrogateescape") for name, value in header_pairs(head)}


def _arc_head(stream: Stream) -> dict[str, str]:
    match = _ARC_LINE.fullmatch(stream.take_through(_LINE_END, 8192) or b"")
    if not match:
        raise Damaged("it does not begin as an ARC record")
    url, address, date, media_type, length = (field.decode(errors="surrogateescape") for field in match.groups())
    return {
        "warc-type": "warcinfo" if url.startswith("filedesc:") else "response",
        "warc-target-uri": url,
        "warc-ip-address": address,
        "warc-date": date,
        "content-type": media_type,
        "content-length": length,
    }


WARC = Container(re.compile(rb"WARC/\d\.\d\d?\r?\n(?i:warc|content)-"), _warc_head, b"\r\n\r\n")
ARC = Container(
    re.compile(_ARC_URL + rb"[^\s\"<>]{1,5000} [\d.:a-f-]{1,45} \d{12,17} \S.{0,2000} \d{1,18} ?\r?\n"),
    _arc_head,
    b"\n",
)
