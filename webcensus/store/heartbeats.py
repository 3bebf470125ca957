"""Each running spider leaves word of its progress in the census's cache, for `webcensus status`."""

import json
import os
import socket
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from webcensus.store.census import Census

_FRESH_SECONDS = 15


def _path(census: Census, run_id: str) -> Path:
    return census.cache / f"heartbeat-{run_id}.json"


def write_heartbeat(census: Census, run_id: str, progress: dict[str, Any]) -> None:
    where = {"machine": socket.gethostname(), "process": os.getpid()}
    aside = _path(census, run_id).with_suffix(".new")
    aside.write_text(json.dumps(progress | {"run_id": run_id, "at": time.time()} | where))
    aside.replace(_path(census, run_id))


def end_heartbeat(census: Census, run_id: str) -> None:
    _path(census, run_id).unlink(missing_ok=True)


def fresh_heartbeats(census: Census) -> list[dict[str, Any]]:
    """Oldest first. That of a killed run soon goes stale."""
    heartbeats = []
    for path in census.cache.glob("heartbeat-*.json"):
        with suppress(OSError, ValueError):
            heartbeats.append(json.loads(path.read_bytes()))
    fresh = [
        heartbeat for heartbeat in heartbeats if heartbeat["at"] > time.time() - _FRESH_SECONDS and _may_live(heartbeat)
    ]
    return sorted(fresh, key=lambda heartbeat: heartbeat["at"])


def _may_live(heartbeat: dict[str, Any]) -> bool:
    try:
        if heartbeat["machine"] == socket.gethostname():
            os.kill(heartbeat["process"], 0)
    except ProcessLookupError:
        return False
    except PermissionError:
        pass
    return True
