"""CPU time and peak memory of a command, with everything that it starts. Linux only."""

import os
import resource
import subprocess
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

_SAMPLE_SECONDS = 0.05


@dataclass(frozen=True)
class Cost:
    cpu_seconds: float
    wall_seconds: float
    peak_megabytes: float  # resident at one moment, in all its processes together
    largest_process_megabytes: float


def cost_of(command: list[str]) -> Cost:
    cpu_before, began, together, largest = _children_cpu(), time.monotonic(), 0.0, 0.0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            statuses = list(_statuses(process.pid))
            together = max(together, sum(_megabytes(status, "VmRSS") for status in statuses))
            largest = max([largest, *(_megabytes(status, "VmHWM") for status in statuses)])
            time.sleep(_SAMPLE_SECONDS)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    # The kernel notes a process's own peak even if it falls between two samples.
    return Cost(_children_cpu() - cpu_before, time.monotonic() - began, max(together, largest), largest)


def on_cores(count: int, command: list[str]) -> Cost:
    cores = ",".join(map(str, sorted(os.sched_getaffinity(0))[:count]))
    return cost_of(["taskset", "--cpu-list", cores, *command])


def peak_megabytes_of(pid: int) -> float:
    """Of one running process, so far."""
    return _megabytes(Path(f"/proc/{pid}/status").read_text(), "VmHWM")


def megabytes_of(pid: int) -> float:
    """Of a running process and all that it has started, now. What they share counts for each."""
    return sum(_megabytes(status, "VmRSS") for status in _statuses(pid))


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _statuses(pid: int) -> Iterator[str]:
    with suppress(OSError):  # it may have just ended
        yield Path(f"/proc/{pid}/status").read_text()
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in children.read_text().split():
                yield from _statuses(int(child))


def _megabytes(status: str, field: str) -> float:
    return int((status.partition(f"{field}:")[2] or "0").split()[0]) * 1024 / 1e6
