"""The search index on disk: its fields, and the file that names the finished one.

Each index is written once, into a folder of its own, and never changed. So a reader needs no lock.
"""

import json
import os
import secrets
import shutil
from fnmatch import fnmatchcase
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, Self

from tantivy import Index, SchemaBuilder, Searcher

from webcensus.store.census import Census
from webcensus.store.files import write_text
from webcensus.web.terms import ANALYZER

FORMAT = 2  # raise it with any change to the fields or to `webcensus.web.terms`
TEXT_FIELDS = ("title", "body", "anchors")
_STAMP = "made-from.txt"
_FOLDER_NAME = "[0-9a-f]" * 12

_builder = SchemaBuilder()
for _name in TEXT_FIELDS:
    _builder.add_text_field(_name, tokenizer_name="terms")
_builder.add_text_field("identifiers", tokenizer_name="whitespace", index_option="freq")
for _name in ("title_key", "names", "addresses", "digest", "folders", "tallies", "marks"):
    _builder.add_text_field(_name, tokenizer_name="raw", index_option="freq")
for _name in ("url_length", "family"):
    _builder.add_unsigned_field(_name, fast=True)
_builder.add_integer_field("moments", fast=True)  # when it was captured, in seconds since 1970
_builder.add_bytes_field("about", stored=True)  # JSON: see `entries.About`
_builder.add_bytes_field("text", stored=True)
SCHEMA = _builder.build()
SUPERSEDED = "superseded"  # the mark of an entry that only a search with dates finds


class Contents(NamedTuple):
    """What is noted of an index as a whole."""

    languages: list[str]  # that its entries are stemmed in
    periods: dict[str, list[str | None]]  # in order of time, each with its first and last moment

    def write(self, folder: Path) -> None:
        (folder / "contents.json").write_text(json.dumps(self))

    @classmethod
    def of(cls, folder: Path) -> Self:
        return cls(*json.loads((folder / "contents.json").read_bytes()))


def new_folder(census: Census) -> Path:
    return census.index / secrets.token_hex(6)


def new_index(folder: Path) -> Index:
    folder.mkdir(parents=True)
    return _prepared(Index(SCHEMA, str(folder)))


def open_index(folder: Path) -> Index:
    return _prepared(Index.open(str(folder)))


def searcher_of(folder: Path) -> Searcher:
    """Tantivy writes a lock file even to read, so where it cannot, it is given links to the files instead."""
    if os.access(folder, os.W_OK) and all(os.access(lock, os.W_OK) for lock in folder.glob(".*.lock")):
        return open_index(folder).searcher()
    with TemporaryDirectory() as links:
        for file in folder.iterdir():
            if file.suffix != ".lock":
                Path(links, file.name).symlink_to(file)
        return open_index(Path(links)).searcher()


def current_folder(census: Census) -> Path | None:
    """None if there is no index, or none that this version can read."""
    try:
        pointer = json.loads((census.index / "current.json").read_bytes())
        is_usable = pointer["format"] == FORMAT and fnmatchcase(pointer["folder"], _FOLDER_NAME)
        return census.index / pointer["folder"] if is_usable else None
    except (OSError, ValueError, KeyError, TypeError):
        return None


def make_current(census: Census, folder: Path) -> None:
    for file in folder.iterdir():  # tantivy keeps some from other users, whatever the umask
        file.chmod(folder.stat().st_mode & 0o666)
    write_text(census.index / "current.json", json.dumps({"format": FORMAT, "folder": folder.name}) + "\n")


def note_made_from(folder: Path, stamp: str) -> None:
    (folder / _STAMP).write_text(_with_files(folder, stamp))


def is_made_from(folder: Path | None, stamp: str) -> bool:
    """And still has all its files."""
    return bool(folder and (folder / _STAMP).exists() and (folder / _STAMP).read_text() == _with_files(folder, stamp))


def _with_files(folder: Path, stamp: str) -> str:
    return repr(
        (stamp, sorted((path.name, path.stat().st_size) for path in folder.glob("[!.]*") if path.name != _STAMP))
    )


def remove_others(census: Census) -> None:
    """A reader of an old index keeps its open files."""
    for other in set(census.index.glob(_FOLDER_NAME)) - {current_folder(census)}:
        shutil.rmtree(other, ignore_errors=True)


def drop_index(census: Census) -> None:
    (census.index / "current.json").unlink(missing_ok=True)
    remove_others(census)


def _prepared(index: Index) -> Index:
    index.config_reader("manual")
    index.register_tokenizer("terms", ANALYZER)
    return index
