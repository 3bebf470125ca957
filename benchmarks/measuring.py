"""CPU time and peak memory of a command, with everything that it starts. Linux only."""

import resource
import subprocess
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Cost:
    cpu_seconds: float
    wall_seconds: float
    peak_megabytes: float
    largest_process_megabytes: float


def cost_of(command: list[str]) -> Cost:
    cpu_before, began, peaks = _children_cpu(), time.monotonic(), {}
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peaks |= _peaks(process.pid)
            time.sleep(0.1)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    # The sum of each process's own peak, so never less than their peak together.
    megabytes = [kibibytes * 1024 / 1e6 for kibibytes in peaks.values()]
    return Cost(_children_cpu() - cpu_before, time.monotonic() - began, sum(megabytes), max(megabytes))


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _peaks(pid: int) -> dict[int, int]:
    peaks = {}
    with suppress(OSError, IndexError):  # it may have just ended
        peaks[pid] = int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0])
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in children.read_text().split():
                peaks |= _peaks(int(child))
    return peaks
