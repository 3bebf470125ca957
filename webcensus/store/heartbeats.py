"""Each running spider leaves word of its progress in the census's cache, for `webcensus status`.

It also holds a lock there. Unlike a process id, that means the same in every container, and ends with a kill.
"""

import json
import socket
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from webcensus.store.census import Census
from webcensus.store.locks import is_locked, locked

_FRESH_SECONDS = 15
_held: dict[str, ExitStack] = {}  # by run


def _path(census: Census, run_id: str) -> Path:
    return census.cache / f"heartbeat-{run_id}.json"


def write_heartbeat(census: Census, run_id: str, progress: dict[str, Any]) -> None:
    path = _path(census, run_id)
    if run_id not in _held:
        _held.setdefault(run_id, ExitStack()).enter_context(locked(path.with_suffix(".lock")))
    aside = path.with_suffix(".new")
    aside.write_text(json.dumps(progress | {"run_id": run_id, "at": time.time(), "machine": socket.gethostname()}))
    aside.replace(path)


def end_heartbeat(census: Census, run_id: str) -> None:
    with _held.pop(run_id, ExitStack()):
        for suffix in (".json", ".lock"):
            _path(census, run_id).with_suffix(suffix).unlink(missing_ok=True)


def fresh_heartbeats(census: Census) -> list[dict[str, Any]]:
    """Those of the runs that live, oldest first."""
    heartbeats = []
    for path in census.cache.glob("heartbeat-*.json"):
        with suppress(OSError, ValueError):
            heartbeat = json.loads(path.read_bytes())
            # Some network file systems keep each machine's locks to itself.
            is_afar = heartbeat["machine"] != socket.gethostname()
            if (is_afar and heartbeat["at"] > time.time() - _FRESH_SECONDS) or is_locked(path.with_suffix(".lock")):
                heartbeats.append(heartbeat)
    return sorted(heartbeats, key=lambda heartbeat: heartbeat["at"])
