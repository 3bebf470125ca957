"""`webcensus import` beside a script written for the job: on the doc web, and on large pages of news sites.

The doc web's WARCs come from a crawl of the sites in DOCWEB_SEEDS, so run it inside their closed network.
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
NEWS, NEWS_COPIES = Path("../shared/data/pages/news-2019.warc.gz"), 10
MOST_OF_THE_SCRIPT = 1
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
    cost = on_cores(1, [sys.executable, "-m", "benchmarks.peers.fastwarc_script", str(output), *warcs])
    with output.open("rb") as lines:
        return cost, sum(1 for _ in lines)


def compared(corpus: str, warcs: list[str], folder: Path) -> bool:
    runs = in_turn(
        {
            "one core": partial(ours, 1, warcs, folder / "census"),
            "two cores": partial(ours, 2, warcs, folder / "census"),
            "the script": partial(peer, warcs, folder / "pages.jsonl"),
        }
    )
    each = {name: Figure(1000 * cost.cpu_seconds / pages for cost, pages in runs[name]) for name in runs}
    seconds = {name: Figure(cost.wall_seconds for cost, _ in runs[name]) for name in runs}
    for name in runs:
        print(f"{corpus}, {name:10} {runs[name][0][1]:,} pages, {each[name]:.2f} CPU ms a page, {seconds[name]:.1f} s")
    times, gain = each["one core"] / each["the script"], seconds["one core"] / seconds["two cores"]
    is_cheap = judged(
        f"{times:.2f} times the script's CPU", f"{MOST_OF_THE_SCRIPT}", times.median <= MOST_OF_THE_SCRIPT
    )
    finding = f"two cores are {gain:.2f} times as fast as one"
    return is_cheap & judged(finding, f"{LEAST_GAIN_FROM_TWO_CORES}", gain.median >= LEAST_GAIN_FROM_TWO_CORES)


def main() -> bool:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        news = folder / "news.warc"
        news.write_bytes(NEWS.read_bytes() * NEWS_COPIES)  # or starting would be most of the cost
        return compared("doc web", eight_warcs(folder), folder) & compared("news", [str(news)], folder)


if __name__ == "__main__":
    sys.exit(not main())
