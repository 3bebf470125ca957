"""The visits that are in no hurry, kept on disk until their host's turn. It ends with the process."""

import secrets
import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from webcensus.fetch.hosts import Priority
from webcensus.fetch.visits import Visit
from webcensus.store.rows import Kind

_URLS_A_ROW = 16
_SETUP = """
    pragma journal_mode = off;
    pragma synchronous = off;
    pragma locking_mode = exclusive;
    pragma cache_size = -32000;
    create table visits (host, priority, level, kind, depth, hops, is_bred, was_document, etag, last_modified, urls);
    create index in_order on visits (host, priority, level);
    begin;
"""
_FIRST = """
    select rowid, kind, depth, hops, is_bred, was_document, etag, last_modified, urls from visits
    where host = ? order by priority, level, rowid limit 1
"""
_LEAST_LEVEL = "select min(level) from visits where host = ? and priority = ?"


class DiskQueue:
    def __init__(self, folder: Path) -> None:
        self._path = folder / f"disk_queue-{secrets.token_hex(4)}"
        self._connection: sqlite3.Connection | None = None

    def add(self, host: str, like: Visit, urls: Sequence[str], priority: Priority) -> None:
        """A visit to each of the URLs, in all else like the one given."""
        place = (host, priority.value, like.depth if priority is Priority.LINKED else 0)
        if priority is Priority.MAPPED:  # behind the shallowest links that wait, and ahead of deeper ones
            place = (host, Priority.LINKED.value, self._run(_LEAST_LEVEL, host, Priority.LINKED.value)[0] or like.depth)
        fields = (like.kind.value, like.depth, like.hops, like.is_bred, like.was_document)
        for start in range(0, len(urls), _URLS_A_ROW):
            row = (*place, *fields, *(like.validators or (None, None)), "\n".join(urls[start : start + _URLS_A_ROW]))
            self._run("insert into visits values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", *row)

    def pop(self, host: str) -> Visit:
        row, kind, depth, hops, is_bred, was_document, etag, last_modified, urls = self._run(_FIRST, host)
        url, _, rest = urls.partition("\n")
        if rest:
            self._run("update visits set urls = ? where rowid = ?", rest, row)
        else:
            self._run("delete from visits where rowid = ?", row)
        validators = (etag, last_modified) if etag or last_modified else None
        return Visit(
            url, Kind(kind), depth, hops, validators=validators, was_document=bool(was_document), is_bred=bool(is_bred)
        )

    def drop(self, host: str) -> None:
        self._run("delete from visits where host = ?", host)

    def close(self) -> None:
        if self._connection:
            self._connection.close()

    def _run(self, statement: str, *values: object) -> Any:
        try:
            if self._connection is None:
                self._connection = sqlite3.connect(self._path, isolation_level=None)
                self._connection.executescript(_SETUP)
                self._path.unlink()  # so that not even a kill leaves it behind
            return self._connection.execute(statement, values).fetchone()
        except sqlite3.DatabaseError as error:
            raise OSError(str(error)) from error
