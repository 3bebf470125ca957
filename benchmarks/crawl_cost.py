"""CPU a page and peak memory of `webcensus crawl`, beside a stock CrawlSpider on the same sites.

Run it inside a closed network whose start URLs are in the file that DOCWEB_SEEDS names.
"""

import os
import sys
import tempfile
from pathlib import Path

import duckdb

from benchmarks.measuring import Cost, cost_of

MOST_CPU_SHARE = 1 / 5
MOST_MEGABYTES = 600


def ours(seeds: str, folder: Path) -> tuple[Cost, int]:
    crawl = [sys.executable, "-m", "webcensus", "crawl", "--seeds", seeds, "--census", str(folder / "census")]
    cost = cost_of([*crawl, "--delay", "0", "--allow-network", "127.0.0.0/8", "--no-build"])
    captures = duckdb.read_parquet(str(folder / "census/raw/captures/*.parquet"))
    return cost, len(captures.filter("is_page and media_type = 'text/html'"))


def stock(seeds: str, folder: Path) -> tuple[Cost, int]:
    cost = cost_of([sys.executable, "-m", "benchmarks.stock_spider", seeds, str(folder / "pages.jsonl")])
    with (folder / "pages.jsonl").open("rb") as pages:
        return cost, sum(1 for _ in pages)


def main() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        results = {run.__name__: run(os.environ["DOCWEB_SEEDS"], Path(folder)) for run in (ours, stock)}
    each = {name: 1000 * cost.cpu_seconds / pages for name, (cost, pages) in results.items()}
    for name, (cost, pages) in results.items():
        print(
            f"{name:6} {pages:,} HTML pages, {each[name]:.2f} CPU ms a page, {cost.wall_seconds:.0f} s, "
            f"{cost.peak_megabytes:.0f} MB at most"
        )
    share = each["ours"] / each["stock"]
    print(f"CPU a page: 1/{1 / share:.1f} of the stock spider's (target: at most 1/{1 / MOST_CPU_SHARE:.0f})")
    return share <= MOST_CPU_SHARE and results["ours"][0].peak_megabytes < MOST_MEGABYTES


if __name__ == "__main__":
    sys.exit(not main())
