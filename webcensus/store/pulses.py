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
    return census.cache / f"pulse-{run_id}.json"


def write_pulse(census: Census, run_id: str, progress: dict[str, Any]) -> None:
    where = {"machine": socket.gethostname(), "process": os.getpid()}
    aside = _path(census, run_id).with_suffix(".new")
    aside.write_text(json.dumps(progress | {"run_id": run_id, "at": time.time()} | where))
    aside.replace(_path(census, run_id))


def end_pulse(census: Census, run_id: str) -> None:
    _path(census, run_id).unlink(missing_ok=True)


def fresh_pulses(census: Census) -> list[dict[str, Any]]:
    """Oldest first. That of a killed run soon goes stale."""
    pulses = []
    for path in census.cache.glob("pulse-*.json"):
        with suppress(OSError, ValueError):
            pulses.append(json.loads(path.read_bytes()))
    fresh = [pulse for pulse in pulses if pulse["at"] > time.time() - _FRESH_SECONDS and _may_live(pulse)]
    return sorted(fresh, key=lambda pulse: pulse["at"])


def _may_live(pulse: dict[str, Any]) -> bool:
    try:
        if pulse["machine"] == socket.gethostname():
            os.kill(pulse["process"], 0)
    except ProcessLookupError:
        return False
    except PermissionError:
        pass
    return True
