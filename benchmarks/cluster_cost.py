"""`import --cluster` from S3, with one worker and then two, each on a core and in a namespace of its own.

Run it inside the doc web's closed network, whose crawl gives the WARCs. It needs `minio`.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks.figures import RUNS, Figure, judged
from benchmarks.import_cost import WEBCENSUS, eight_warcs
from benchmarks.measuring import cost_of
from tests.support.cluster import SCHEDULER, serve_bucket, start_scheduler, start_worker
from tests.support.namespaces import make_hub

LEAST_GAIN = 1.7


def seconds_to_import(census: Path) -> float:
    command = [*WEBCENSUS, "import", "s3://archive", "--cluster", SCHEDULER, "--no-build", "--census", str(census)]
    cost = cost_of(command)
    shutil.rmtree(census)
    return cost.wall_seconds


def main() -> bool:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / "warcs").mkdir()
        for warc in eight_warcs(folder):
            shutil.move(warc, folder / "warcs")
        make_hub()
        serve_bucket("archive", folder / "warcs", folder / "minio")
        start_scheduler()
        seconds = []
        for number, core in enumerate(sorted(os.sched_getaffinity(0))[:2], 1):
            start_worker(number, "taskset", "--cpu-list", core)
            seconds.append(Figure(seconds_to_import(folder / "census") for _ in range(RUNS)))
    gain = seconds[0] / seconds[1]
    finding = f"two workers take {seconds[1]:.1f} s against {seconds[0]:.1f}: {gain:.2f} times as fast"
    return judged(finding, f"{LEAST_GAIN}", gain.median >= LEAST_GAIN)


if __name__ == "__main__":
    sys.exit(not main())
