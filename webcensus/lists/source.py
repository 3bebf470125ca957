"""The bytes of a list: read from a file or standard input, and unpacked."""

import gzip
import sys
import zlib
from contextlib import nullcontext
from io import BytesIO
from pathlib import Path
from typing import IO
from zipfile import BadZipFile, ZipFile

from webcensus.errors import Refused
from webcensus.lists.cells import redacted
from webcensus.lists.limits import check_size

ZIP_MAGIC = b"PK\x03\x04"

_WORKBOOK_PARTS = {"[Content_Types].xml", "mimetype"}


def name_of(path: str) -> str:
    """What messages call the list."""
    return "standard input" if path == "-" else redacted(path)


def bytes_of(path: str) -> bytes:
    name = name_of(path)
    if "://" in path:
        raise Refused(f"{name} is a URL; a list is read from a file, or from standard input with -")
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as file:
            data = _read(file, name)
    except OSError as error:
        causes = {FileNotFoundError: "does not exist", IsADirectoryError: "is a folder, not a file"}
        raise Refused(f"{name} {causes.get(type(error), f'cannot be read: {error.strerror}')}") from error
    try:
        if data.startswith(b"\x1f\x8b"):
            data = _read(gzip.GzipFile(fileobj=BytesIO(data)), name)
        return _unzipped(data, name) if data.startswith(ZIP_MAGIC) else data
    except (OSError, EOFError, ValueError, RuntimeError, zlib.error, BadZipFile) as error:
        raise Refused(f"{name} is damaged or cut short, and cannot be unpacked: {error}") from error


def _read(stream: IO[bytes] | gzip.GzipFile, name: str) -> bytes:
    data = BytesIO()
    while chunk := stream.read(2**20):
        data.write(chunk)
        check_size(name, bytes=data.tell())
    return data.getvalue()


def _unzipped(data: bytes, name: str) -> bytes:
    """The one file in a zip, which is how Tranco ships its list. A workbook stays as it is."""
    archive = ZipFile(BytesIO(data))
    check_size(name, bytes=sum(member.file_size for member in archive.infolist()))
    if _WORKBOOK_PARTS.intersection(archive.namelist()):
        return data
    files = [file for file in archive.namelist() if not (file.endswith("/") or "__MACOSX/" in file)]
    if len(files) != 1:
        raise Refused(f"{name} is a zip of {len(files)} files; unpack it and name the list")
    return _read(archive.open(files[0]), name)
