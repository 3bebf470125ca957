"""The bytes of a plain, gzip or zstd file, with a way back to a mark and a way on past damage.

What is said of gzip's members holds for zstd's frames too.
"""

import re
from contextlib import suppress
from typing import IO, Any, NamedTuple

from backports.zstd import ZstdError
from zlib_ng import zlib_ng as zlib  # unpacks about twice as fast

from webcensus.archives.readers.zstd_frames import FRAME_START, Frame, dictionary_in
from webcensus.web.limits import MIB

GZIP_START = b"\x1f\x8b\x08"
_CHUNK = 64 * 1024
_A_FEW = 64
_OVERLAP = 8192  # longer than any text that marks the start of a record


class Damaged(Exception):
    pass


class CutOff(Damaged):
    def __init__(self) -> None:
        super().__init__("the file is cut off in it")


class Mark(NamedTuple):
    offset: int
    position: int
    inflater: Any
    buffer: bytes
    start: int
    member_start: int


class Stream:
    def __init__(self, file: IO[bytes], *, is_gzip: bool, is_zstd: bool = False) -> None:
        self.is_gzip, self.is_packed = is_gzip, is_gzip or is_zstd
        self._file = file
        self._dictionary = dictionary_in(file) if is_zstd else None
        self.restart()

    def restart(self) -> None:
        self.position = 0  # of the first byte of `_packed`
        self._packed = self._buffer = b""
        self._start = 0
        self._inflater: Any = None  # None between gzip members
        self._member = 0
        self._member_start = 0  # where its content begins in `_buffer`; negative once that has been dropped
        self._file.seek(0)

    @property
    def offset(self) -> int:
        """Where the next byte lies in the file: the byte itself, or the gzip member that holds it."""
        if not self.is_packed:
            return self.position - len(self._buffer) + self._start
        return self.position if self.is_between_members else self._member

    @property
    def is_at_offset(self) -> bool:
        """Whether reading from `offset` would give the next byte first."""
        return not self.is_packed or self.is_between_members or self._start == self._member_start

    def mark(self) -> Mark:
        inflater = self._inflater.copy() if self._inflater and self.is_gzip else self._inflater
        return Mark(self.offset, self.position, inflater, self._buffer, self._start, self._member_start)

    def rewind(self, mark: Mark) -> None:
        if mark.inflater and not self.is_gzip:
            self._unpack_again(mark)
            return
        self._go_to(mark.position)
        self._member, self._inflater, self._buffer, self._start = mark.offset, mark.inflater, mark.buffer, mark.start
        self._member_start = mark.member_start

    def _unpack_again(self, mark: Mark) -> None:
        """zstd cannot copy its state, so the way back into a frame is from its start."""
        self._go_to(mark.offset)
        self._inflater, self._buffer, self._start = None, mark.buffer[mark.start : max(mark.member_start, 0)], 0
        left = mark.start - mark.member_start
        with suppress(Damaged):
            while left > 0 and (piece := self.take(left)):
                left -= len(piece)

    @property
    def is_between_members(self) -> bool:
        return self.is_packed and self._inflater is None and self._start == len(self._buffer)

    @property
    def _has_whole_member(self) -> bool:
        return self.is_packed and self._inflater is None

    def next_member(self) -> bytes:
        """How the member begins that is about to."""
        self.peek(1)
        return self.peek(8192, within_member=True)

    def peek(self, size: int, *, within_member: bool = False) -> bytes:
        try:
            while len(self._buffer) - self._start < size:
                if (within_member and self._has_whole_member) or not self._fill():
                    break
        except CutOff:
            if len(self._buffer) - self._start < _A_FEW:  # with more left, the cut falls on whoever takes them
                raise
        return self._buffer[self._start : self._start + size]

    def take(self, size: int) -> bytes:
        """Up to `size` bytes, all of one gzip member. Empty at the end of the file."""
        while self._start == len(self._buffer) and self._fill():
            pass
        piece = self._buffer[self._start : self._start + size]
        self._start += len(piece)
        return piece

    def take_through(self, end: re.Pattern[bytes], most: int, *, within_member: bool = False) -> bytes | None:
        """Everything up to the end of the first match. None, and nothing taken, if there is none in `most` bytes."""
        while not (match := end.search(self._buffer, self._start, self._start + most)):
            if (
                len(self._buffer) - self._start >= most
                or (within_member and self._has_whole_member)
                or not self._fill()
            ):
                return None
        return self.take(match.end() - self._start)

    def pass_line_ends(self) -> bytes:
        """Take the line ends that come next in this member, and return the first few."""
        passed = b""
        while ahead := self.peek(_A_FEW, within_member=True):
            count = len(ahead) - len(ahead.lstrip(b"\r\n"))
            passed = (passed + ahead[:count])[:4]
            self._start += count
            if count < len(ahead):
                break
        return passed

    def scan_to(self, start: re.Pattern[bytes], most: float = float("inf")) -> bool:
        """Go on to the next match after this byte, stepping over broken gzip members. False if there is none."""
        skip, scanned = 1, 0
        while max(self.position, scanned) < most:
            if match := start.search(self._buffer, self._start + skip):
                self._start = match.start()
                return True
            if len(self._buffer) - self._start > _OVERLAP:
                scanned += len(self._buffer) - self._start - _OVERLAP
                self._start, skip = len(self._buffer) - _OVERLAP, 1
            try:
                if not self._fill():
                    break
            except Damaged:
                skip = 0
                if not self._find_member(self._member + 1):
                    break
        self._start = len(self._buffer)
        return False

    def _fill(self) -> bool:
        """Add to the buffer. False at the end of the file."""
        self._packed = self._packed or self._file.read(_CHUNK)
        if not self.is_packed:
            more, left = self._packed, b""
        elif self._packed or self._inflater:
            more, left = self._inflate()
        else:
            return False
        self.position += len(self._packed) - len(left)
        self._packed = left
        self._member_start -= self._start
        self._buffer, self._start = self._buffer[self._start :] + more, 0
        return self.is_packed or bool(more)

    def _inflate(self) -> tuple[bytes, bytes]:
        if self._inflater is None:
            if not self._packed[0]:  # tapes and some writers pad with zeros
                return b"", self._packed.lstrip(b"\0")
            self._inflater = zlib.decompressobj(zlib.MAX_WBITS | 16) if self.is_gzip else Frame(self._dictionary)
            self._member, self._member_start = self.position, len(self._buffer)
        inflater = self._inflater
        try:
            more = inflater.decompress(self._packed, MIB)
        except zlib.error:  # type: ignore[misc]  # its stub does not call this an exception
            raise Damaged("its gzip data is damaged") from None
        except ZstdError:
            raise Damaged("its zstd data is damaged, or needs a dictionary that the file lacks") from None
        if inflater.eof:
            self._inflater = None
            return more, inflater.unused_data
        if not self._packed and not more:
            raise CutOff
        return more, inflater.unconsumed_tail

    def _find_member(self, position: int) -> bool:
        self._inflater, self._buffer, self._start = None, b"", 0
        while True:
            self._go_to(position)
            chunk = self._file.read(_CHUNK)
            if (found := chunk.find(GZIP_START if self.is_gzip else FRAME_START)) >= 0:
                self._go_to(position + found)
                return True
            if len(chunk) < _CHUNK:
                self.position += len(chunk)
                return False
            position += _CHUNK - len(FRAME_START)

    def _go_to(self, position: int) -> None:
        self._file.seek(position)
        self.position, self._packed = position, b""
