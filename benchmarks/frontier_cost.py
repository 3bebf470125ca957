"""Memory and time to resume a crawl that knows over ten million URLs, beside the time that crawling its pages takes.

The census is landed in bulk, and resumed with its scope and caps opened, so that every unread URL is queued. Its
empty table of names keeps the crawl from sending anything. The crawl's cost is that of a real one on the model web,
scaled to the census's pages: CPU time alone, with no delay and no start-up.
"""

import signal
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from typing import NamedTuple

import duckdb

from benchmarks.figures import Figure, in_turn, judged
from benchmarks.measuring import cost_of, peak_megabytes_of
from tests.support.bulk_census import land_census
from webcensus.demo.server import serving
from webcensus.demo.world import World
from webcensus.store.census import Census
from webcensus.store.receipts import drop_receipt

PAGES, SITES, CRAWLED_PAGES = 1_500_000, 90_000, 15_000
LEAST_URLS, MOST_MEGABYTES, MOST_SHARE = 10_000_000, 1000, 0.1
RUNNING_SECONDS = 10
CRAWL = [sys.executable, "-m", "webcensus", "crawl", "--no-build", "--delay", "0"]


class Resumed(NamedTuple):
    seconds: float
    megabytes: float
    queued: int


def resumed(census: Census) -> Resumed:
    """The crawl runs on for a while, so that its peak includes the first turns. What it lands is then removed."""
    before = set(census.raw.glob("*/*.parquet"))
    opened = ["--scope", "web", "--max-pages-per-site", "100000000", "--contact", "https://census.example/"]
    began = time.monotonic()
    with subprocess.Popen([*CRAWL, "--census", str(census.path), *opened], stderr=subprocess.PIPE, text=True) as crawl:
        first_line = crawl.stderr.readline()
        seconds = time.monotonic() - began
        assert first_line.startswith("Going on"), first_line
        time.sleep(RUNNING_SECONDS)
        megabytes = peak_megabytes_of(crawl.pid)
        crawl.send_signal(signal.SIGINT)
        crawl.communicate()
    [(queued,)] = duckdb.read_parquet(str(census.raw / "runs/*.parquet")).max("untried").fetchall()
    for part in set(census.raw.glob("*/*.parquet")) - before:
        drop_receipt(part)
        part.unlink()
    return Resumed(seconds, megabytes, queued)


def cpu_seconds_a_page() -> float:
    world = World(size=CRAWLED_PAGES // 5)

    def cpu_seconds(pages: int) -> float:
        with serving(world) as server, tempfile.TemporaryDirectory() as name:
            (Path(name) / "names.txt").write_text(server.names())
            command = [*CRAWL, *world.seeds(), "--census", name, "--max-pages", str(pages)]
            return cost_of([*command, "--allow-network", "127.0.0.0/8"]).cpu_seconds

    return (cpu_seconds(CRAWLED_PAGES + 1) - cpu_seconds(1)) / CRAWLED_PAGES


def main() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        land_census(census := Census(folder), PAGES, SITES)
        census.names_file.touch()
        captures = duckdb.read_parquet(str(census.raw / "captures/*.parquet"))
        pages, settled = len(captures.filter("is_page")), len(captures.filter("is_settled and kind = 'content'"))
        runs = in_turn({"resume": partial(resumed, census), "crawl": cpu_seconds_a_page})
    seconds, megabytes, queued = map(Figure, zip(*runs["resume"], strict=True))
    crawling, known = Figure(pages * each for each in runs["crawl"]), settled + round(queued.median)
    print(f"{pages:,} pages; {settled:,} URLs settled and {queued.median:,.0f} queued")
    print(f"resuming takes {seconds:.0f} s; crawling, {crawling:,.0f} CPU s")
    share = seconds / crawling
    is_small = judged(
        f"{known:,} known URLs in {megabytes:,.0f} MB",
        f"{LEAST_URLS:,} in under {MOST_MEGABYTES:,}",
        known >= LEAST_URLS and megabytes.median < MOST_MEGABYTES,
    )
    return is_small & judged(
        f"resuming takes {share:.3f} of crawling", f"under {MOST_SHARE}", share.median < MOST_SHARE
    )


if __name__ == "__main__":
    sys.exit(not main())
