"""`webcensus import` on eight WARCs: beside warcio with lxml and w3lib, and on one core beside two.

The WARCs come from a crawl of the sites in DOCWEB_SEEDS, so run it inside their closed network.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from itertools import pairwise
from pathlib import Path

import duckdb
from warcio.archiveiterator import ArchiveIterator

from benchmarks.figures import Figure, in_turn, judged
from benchmarks.measuring import Cost, on_cores

WEBCENSUS = [sys.executable, "-m", "webcensus"]
FILES = 8
LEAST_TIMES_THE_PEER = 3.5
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


def ours(cores: int, warcs: list[str], census: Path) -> tuple[Cost, int]:
    cost = on_cores(cores, [*WEBCENSUS, "import", *warcs, "--no-build", "--census", str(census)])
    pages = len(
        duckdb.read_parquet(str(census / "raw/captures/*.parquet")).filter("is_page and media_type = 'text/html'")
    )
    shutil.rmtree(census)
    return cost, pages


def peer(warcs: list[str], output: Path) -> tuple[Cost, int]:
    cost = on_cores(1, [sys.executable, "-m", "benchmarks.peers.warcio_reader", str(output), *warcs])
    with output.open("rb") as lines:
        return cost, sum(1 for _ in lines)


def main() -> bool:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        warcs = eight_warcs(folder)
        runs = in_turn(
            {
                "one core": partial(ours, 1, warcs, folder / "census"),
                "two cores": partial(ours, 2, warcs, folder / "census"),
                "peer": partial(peer, warcs, folder / "pages.jsonl"),
            }
        )
    rates = {name: Figure(pages / cost.cpu_seconds for cost, pages in runs[name]) for name in runs}
    seconds = {name: Figure(cost.wall_seconds for cost, _ in runs[name]) for name in runs}
    for name, rate in rates.items():
        print(f"{name:10} {runs[name][0][1]:,} HTML pages, {rate:.0f} a CPU second, {seconds[name]:.1f} s")
    times, gain = rates["one core"] / rates["peer"], seconds["one core"] / seconds["two cores"]
    return judged(
        f"{times:.2f} times the peer's pages a CPU second",
        f"{LEAST_TIMES_THE_PEER}",
        times.median >= LEAST_TIMES_THE_PEER,
    ) & judged(
        f"two cores are {gain:.2f} times as fast as one",
        f"{LEAST_GAIN_FROM_TWO_CORES}",
        gain.median >= LEAST_GAIN_FROM_TWO_CORES,
    )


if __name__ == "__main__":
    sys.exit(not main())
