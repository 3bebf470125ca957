"""The bytes of a list: read from a file or standard input, and unpacked."""

import gzip
import sys
import zlib
from io import BytesIO
from pathlib import Path
from typing import IO
from zipfile import BadZipFile, ZipFile

from webcensus.errors import Refused
from webcensus.lists import limits
from webcensus.lists.cells import redacted

ZIP_MAGIC = b"PK\x03\x04"

_WORKBOOK_PARTS = {"[Content_Types].xml", "mimetype"}


def name_of(path: str) -> str:
    """What messages call the list."""
    return "standard input" if path == "-" else redacted(path)


def bytes_of(path: str) -> bytes:
    name = name_of(path)
    data = _stored_bytes(path, name)
    try:
        if data.startswith(b"\x1f\x8b"):
            data = _read_within_limit(gzip.GzipFile(fileobj=BytesIO(data)), name)
        return _unzipped(data, name) if data.startswith(ZIP_MAGIC) else data
    except (OSError, EOFError, ValueError, RuntimeError, zlib.error, BadZipFile) as error:
        raise Refused(f"{name} is damaged or cut short, and cannot be unpacked: {error}") from error


def _stored_bytes(path: str, name: str) -> bytes:
    if path == "-":
        return _read_within_limit(sys.stdin.buffer, name)
    if "://" in path:
        raise Refused(f"{name} is a URL; a list is read from a file, or from standard input with -")
    try:
        if Path(path).is_dir():
            raise Refused(f"{name} is a folder, not a file")
        with Path(path).open("rb") as file:
            return _read_within_limit(file, name)
    except FileNotFoundError as error:
        raise Refused(f"{name} does not exist") from error
    except OSError as error:
        raise Refused(f"{name} cannot be read: {error.strerror}") from error


def _read_within_limit(stream: IO[bytes] | gzip.GzipFile, name: str) -> bytes:
    data = BytesIO()
    while chunk := stream.read(2**20):
        data.write(chunk)
        limits.check_bytes(name, data.tell())
    return data.getvalue()


def _unzipped(data: bytes, name: str) -> bytes:
    """The one file in a zip, which is how Tranco ships its list. A workbook stays as it is."""
    with ZipFile(BytesIO(data)) as archive:
        limits.check_bytes(name, sum(member.file_size for member in archive.infolist()))
        if _WORKBOOK_PARTS.intersection(archive.namelist()):
            return data
        files = [file for file in archive.namelist() if not (file.endswith("/") or "__MACOSX/" in file)]
        if len(files) != 1:
            raise Refused(f"{name} is a zip of {len(files)} files; unpack it and name the list")
        with archive.open(files[0]) as file:
            return _read_within_limit(file, name)
