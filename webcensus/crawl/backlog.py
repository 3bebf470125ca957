"""The visits that are in no hurry, kept on disk until their host's turn. It ends with the process."""

import secrets
import sqlite3
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Any

from webcensus.crawl.hosts import Lane
from webcensus.crawl.visits import Visit
from webcensus.store.rows import Kind

_URLS_A_ROW = 16
_SETUP = """
    pragma journal_mode = off;
    pragma synchronous = off;
    pragma locking_mode = exclusive;
    pragma cache_size = -32000;
    create table visits (
        host, lane, level, arrival, kind, depth, hops, etag, last_modified, urls,
        primary key (host, lane, level, arrival)
    ) without rowid;
    begin;
"""
_THAT_ROW = "where host = ? and lane = ? and level = ? and arrival = ?"


class Backlog:
    def __init__(self, folder: Path) -> None:
        self._path = folder / f"backlog-{secrets.token_hex(4)}"
        self._connection: sqlite3.Connection | None = None
        self._arrivals = count()

    def add(self, host: str, like: Visit, urls: Sequence[str], lane: Lane) -> None:
        """A visit to each of the URLs, in all else like the one given."""
        place = (host, lane.value, like.depth if lane is Lane.LINKED else 0)
        fields = (like.kind.value, like.depth, like.hops, *(like.validators or (None, None)))
        for start in range(0, len(urls), _URLS_A_ROW):
            row = (*place, next(self._arrivals), *fields, "\n".join(urls[start : start + _URLS_A_ROW]))
            self._run("insert into visits values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", *row)

    def pop(self, host: str) -> Visit:
        first = self._run("select * from visits where host = ? order by lane, level, arrival limit 1", host)
        *place, kind, depth, hops, etag, last_modified, urls = first
        url, _, rest = urls.partition("\n")
        if rest:
            self._run(f"update visits set urls = ? {_THAT_ROW}", rest, *place)
        else:
            self._run(f"delete from visits {_THAT_ROW}", *place)
        return Visit(url, Kind(kind), depth, hops, validators=(etag, last_modified) if etag or last_modified else None)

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
        except sqlite3.OperationalError as error:
            raise OSError(str(error)) from error
