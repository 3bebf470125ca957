"""`webcensus import` on eight WARCs: beside warcio with lxml and w3lib, and on one core beside two.

The WARCs come from a crawl of the sites in DOCWEB_SEEDS, so run it inside their closed network.
"""

import os
import subprocess
import sys
import tempfile
from itertools import pairwise
from pathlib import Path

import duckdb
from warcio.archiveiterator import ArchiveIterator

from benchmarks.measuring import Cost, cost_of

WEBCENSUS = [sys.executable, "-m", "webcensus"]
FILES = 8
LEAST_TIMES_THE_PEER = 2.5
LEAST_GAIN_FROM_TWO_CORES = 1.6


def eight_warcs(folder: Path) -> list[str]:
    crawl = [*WEBCENSUS, "crawl", "--seeds", os.environ["DOCWEB_SEEDS"], "--census", str(folder / "crawl"), "--warc"]
    subprocess.run([*crawl, "--delay", "0", "--allow-network", "127.0.0.0/8", "--no-build"], capture_output=True)
    [whole] = (folder / "crawl/warc").iterdir()
    with whole.open("rb") as file:
        records = ArchiveIterator(file)
        offsets = [records.get_record_offset() for _ in records]
    data, cuts = whole.read_bytes(), [offsets[len(offsets) * number // FILES] for number in range(FILES)]
    for start, end in pairwise([*cuts, len(data)]):
        (folder / f"{start:012}.warc.gz").write_bytes(data[start:end])
    return sorted(map(str, folder.glob("*.warc.gz")))


def on_cores(count: int, command: list[str]) -> Cost:
    cores = ",".join(map(str, sorted(os.sched_getaffinity(0))[:count]))
    return cost_of(["taskset", "--cpu-list", cores, *command])


def main() -> bool:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        warcs = eight_warcs(folder)
        one, two = (
            on_cores(cores, [*WEBCENSUS, "import", *warcs, "--no-build", "--census", str(folder / f"on-{cores}")])
            for cores in (1, 2)
        )
        peer = on_cores(1, [sys.executable, "-m", "benchmarks.warcio_peer", str(folder / "pages.jsonl"), *warcs])
        captures = duckdb.read_parquet(str(folder / "on-1/raw/captures/*.parquet"))
        pages = len(captures.filter("is_page and media_type = 'text/html'"))
        with (folder / "pages.jsonl").open("rb") as lines:
            peer_pages = sum(1 for _ in lines)
    for label, cost, count in (("ours, 1 core", one, pages), ("ours, 2 cores", two, pages), ("peer", peer, peer_pages)):
        print(
            f"{label:14} {count:,} HTML pages, {count / cost.cpu_seconds:.0f} a CPU second, {cost.wall_seconds:.1f} s, "
            f"{cost.largest_process_megabytes:.0f} MB in the largest process"
        )
    times, gain = pages / one.cpu_seconds / (peer_pages / peer.cpu_seconds), one.wall_seconds / two.wall_seconds
    print(f"Pages a CPU second: {times:.2f} times the peer's (target: {LEAST_TIMES_THE_PEER})")
    print(f"Two cores: {gain:.2f} times as fast as one (target: {LEAST_GAIN_FROM_TWO_CORES})")
    return times >= LEAST_TIMES_THE_PEER and gain >= LEAST_GAIN_FROM_TWO_CORES


if __name__ == "__main__":
    sys.exit(not main())
