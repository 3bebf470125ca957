"""Tell archives by their content, and open them."""

import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from itertools import islice, product
from typing import IO
from zipfile import BadZipFile, ZipFile

from webcensus.archives.readers.containers import ARC, WARC
from webcensus.archives.readers.indexes import entry_in, index_lines
from webcensus.archives.readers.records import IndexLine, Item, Skip, Skipped
from webcensus.archives.readers.stream import GZIP_START, Damaged, Stream
from webcensus.archives.readers.summaries import format_by_start
from webcensus.archives.readers.zstd_frames import ZSTD_START
from webcensus.store.s3 import Location
from webcensus.web.limits import MIB

_READERS: dict[str, Callable[[Stream], Iterator[Item]]] = {"warc": WARC.records, "arc": ARC.records, "cdx": index_lines}
_READERS |= dict.fromkeys(("wat", "wet"), WARC.records)
_SEARCHED_BYTES = 4 * MIB  # for the first whole record, in a file whose start is damaged
_ZIP_START = b"PK\x03\x04"
_ZIP_DEPTH = 2  # a WACZ may be made of WACZs
_ZIP_FAULTS = (BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError)
_OTHER_PACKERS = {b"BZh": "bzip2", b"\xfd7zXZ": "xz"}
_ARCHIVE_NAME = re.compile(r"\.(w?arc|wacz|cdxj?|w[ae]t)(\.\w+)*$", re.I)
_CHECKSUM_NAME = re.compile(r"\.(md5|sha\d*|sig|asc)$", re.I)
_DATE = re.compile(r"\d{8,17}|\d{4}-\d\d-\d\dT.*")


class NoArchive(Exception):
    """The message says what the file is instead."""


@dataclass(frozen=True)
class Archive:
    path: Location
    members: tuple[str, ...]  # the way to it inside a WACZ
    format: str
    is_gzip: bool
    size: int
    is_zstd: bool = False

    @contextmanager
    def opened(self) -> Iterator[Stream]:
        with ExitStack() as stack:
            file: IO[bytes] = stack.enter_context(self.path.open("rb"))
            for member in self.members:
                file = stack.enter_context(stack.enter_context(ZipFile(file)).open(member))
            yield Stream(file, is_gzip=self.is_gzip, is_zstd=self.is_zstd)

    def items(self, stream: Stream) -> Iterator[Item]:
        try:
            yield from _READERS[self.format](stream)
        except _ZIP_FAULTS as error:
            yield Skipped(Skip.DAMAGED, stream.offset, f"the zip file is damaged ({error})")


def is_named_like_an_archive(name: str) -> bool:
    return bool(_ARCHIVE_NAME.search(name)) and not _CHECKSUM_NAME.search(name)


def archives_in(
    path: Location, file: IO[bytes], size: int, refused: list[str], members: tuple[str, ...] = ()
) -> list[Archive]:
    """The file itself, or the members of a WACZ; those that cannot be read join `refused`. Raises NoArchive."""
    start = file.read(8)
    if start.startswith(_ZIP_START) and len(members) < _ZIP_DEPTH:
        return _zipped(path, members, file, refused)
    is_gzip, is_zstd = start.startswith(GZIP_START), bool(ZSTD_START.match(start))
    if name := _format_at_start(Stream(file, is_gzip=is_gzip, is_zstd=is_zstd)):
        return [Archive(path, members, name, is_gzip, size, is_zstd)]
    if packer := next((name for magic, name in _OTHER_PACKERS.items() if start.startswith(magic)), None):
        raise NoArchive(f"is packed with {packer}; unpack it first")
    packings = [(False, True)] if is_zstd else [(True, False), (False, True), (False, False)]
    for (gzip, zstd), (name, container) in product(packings, (("warc", WARC), ("arc", ARC))):
        if Stream(file, is_gzip=gzip, is_zstd=zstd).scan_to(container.start, _SEARCHED_BYTES):
            return [Archive(path, members, name, gzip, size, zstd)]
    if is_zstd:
        raise NoArchive("is packed with zstd, and is damaged, lacks its dictionary or holds no archive")
    raise NoArchive("is no WARC, ARC, WACZ, WAT, WET, CDX or CDXJ file" if start else "is empty")


def _zipped(path: Location, members: tuple[str, ...], file: IO[bytes], refused: list[str]) -> list[Archive]:
    found: list[Archive] = []
    try:
        with ZipFile(file) as package:
            for entry in package.infolist():
                try:
                    with package.open(entry) as member:
                        found += archives_in(path, member, entry.file_size, refused, (*members, entry.filename))
                except NoArchive as reason:
                    if is_named_like_an_archive(entry.filename) and ".cdx" not in entry.filename:
                        refused.append(f"{path}: {entry.filename} {reason}")
    except _ZIP_FAULTS as error:
        raise NoArchive(f"is a zip file that is damaged, cut off or locked ({error})") from None
    if not found:
        raise NoArchive("is a zip file that holds no archive")
    # A WACZ's indexes only repeat its archives.
    return [archive for archive in found if archive.format != "cdx"] or found


def _format_at_start(stream: Stream) -> str | None:
    start = b""
    with suppress(Damaged):
        stream.peek(1)
        start = stream.peek(64, within_member=True)
        start = stream.peek(16384)
    if start.lstrip().startswith((b"WARC/0.", b"WARC/1.", b"filedesc://")):
        return format_by_start(start) if start.lstrip().startswith(b"WARC") else "arc"
    stream.restart()
    return "cdx" if any(map(is_index_line, islice(index_lines(stream), 20))) else None


def is_index_line(item: Item) -> bool:
    if not isinstance(item, IndexLine):
        return False
    with suppress(ValueError):
        entry = entry_in(item.line, item.legend)
        return bool(_DATE.fullmatch(entry.date)) and ":" in entry.url
    return False
