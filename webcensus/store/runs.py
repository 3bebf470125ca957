"""One run of a command, and everything it lands."""

import json
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from importlib.metadata import version

from webcensus.store.census import Census
from webcensus.store.parts import ROW_GROUP_BYTES, PartWriter
from webcensus.store.rows import ROW_BYTES, Capture, RunEvent, Seed, now
from webcensus.store.schemas import SCHEMAS


class Run:
    def __init__(self, census: Census, kind: str, round_number: int | None, options: Mapping[str, object]) -> None:
        started_at = now()
        self.id = f"{started_at:%Y%m%dT%H%M%S}-{secrets.token_hex(3)}"
        self.round = round_number
        self._event = RunEvent(self.id, kind, round_number, started_at, json.dumps(options), version("webcensus"))
        self._writers = {table: PartWriter(census.raw / table, self.id) for table in SCHEMAS}
        self._held: dict[str, list[object]] = {table: [] for table in SCHEMAS}
        self._held_bytes = 0
        self._count = 0
        self._writers["runs"].land([self._event])

    def add_seeds(self, seeds: Sequence[Seed]) -> None:
        self._held["seeds"] += [replace(seed, round=self.round) for seed in seeds]

    def add(self, capture: Capture, table: str = "captures") -> None:
        self._count += 1
        capture.name(f"{self.id}-{self._count:09}", self.id, self.round)
        self.note(table, capture, capture.weight)

    def note(self, table: str, row: object, weight: int = ROW_BYTES) -> None:
        """Hold a row, with an attribute for each of the table's columns, for the next landing."""
        self._held[table].append(row)
        self._held_bytes += weight
        if self._held_bytes >= ROW_GROUP_BYTES:
            self.flush()

    def land_whole(self, table: str, rows: Sequence[object]) -> None:
        """In one part, so that a kill leaves all of them or none."""
        self._writers[table].land(rows)

    def flush(self) -> None:
        """Land what is held, in the order of `SCHEMAS`, so that no row comes before one that it needs."""
        for table, rows in self._held.items():
            self._writers[table].land(rows)
            rows.clear()
        self._held_bytes = 0

    def end(self, ending: str, untried: int = 0) -> None:
        self.flush()
        self._writers["runs"].land([replace(self._event, ended_at=now(), ending=ending, untried=untried)])
        for writer in self._writers.values():
            writer.merge()
