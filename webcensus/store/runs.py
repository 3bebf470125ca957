"""One run of a command, and everything it lands."""

import json
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from importlib.metadata import version

from webcensus.store.census import Census
from webcensus.store.parts import ROW_GROUP_BYTES, PartWriter
from webcensus.store.rows import Capture, RunEvent, Seed, now
from webcensus.web.traps import stateless_key

_ROW_BYTES = 1000
_LINK_BYTES = 200


class Run:
    def __init__(self, census: Census, kind: str, round_number: int, options: Mapping[str, object]) -> None:
        started_at = now()
        self.id = f"{started_at:%Y%m%dT%H%M%S}-{secrets.token_hex(3)}"
        self.round = round_number
        self._event = RunEvent(self.id, kind, round_number, started_at, json.dumps(options), version("webcensus"))
        self._events = PartWriter(census.raw / "runs", self.id)
        self._seeds = PartWriter(census.raw / "seeds", self.id)
        self._captures = PartWriter(census.raw / "captures", self.id)
        self._held: list[Capture] = []
        self._held_seeds: list[Seed] = []
        self._held_bytes = 0
        self._count = 0
        self._events.land([self._event])

    def add_seeds(self, seeds: Sequence[Seed]) -> None:
        self._held_seeds += [replace(seed, round=self.round) for seed in seeds]

    def add(self, capture: Capture) -> None:
        self._count += 1
        capture.capture_id, capture.run_id, capture.round = f"{self.id}-{self._count:09}", self.id, self.round
        capture.url_key = stateless_key(capture.url)
        capture.onward_key = stateless_key(capture.redirect_to or capture.refresh_to or "")
        self._held.append(capture)
        self._held_bytes += _ROW_BYTES + len(capture.body or b"") + len(capture.text or "")
        self._held_bytes += _LINK_BYTES * len(capture.links)
        if self._held_bytes >= ROW_GROUP_BYTES:
            self.flush()

    def flush(self) -> None:
        """Land what is held. Seeds go first, since they put the captures in scope."""
        self._seeds.land(self._held_seeds)
        self._held_seeds = []
        self._captures.land(self._held)
        self._held, self._held_bytes = [], 0

    def end(self, ending: str, untried: int) -> None:
        self.flush()
        self._events.land([replace(self._event, ended_at=now(), ending=ending, untried=untried)])
        for writer in (self._captures, self._seeds, self._events):
            writer.merge()
