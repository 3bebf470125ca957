"""CPU a page and peak memory of `webcensus crawl`, beside four other crawlers on the same sites.

Run it inside the doc web's closed network. Pages are counted in the server's log, not by the crawlers.
`python -m benchmarks.crawl_cost stock` runs only the peer of the target.
"""

import os
import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.figures import Figure, in_turn, judged
from benchmarks.measuring import Cost, cost_of

LEAST_TIMES_CHEAPER = 8
MOST_MEGABYTES = 600
SAMPLED_EVERY = 10  # advertools would take ten minutes a round over all the pages


def pages_served(command: list[str], output: Path) -> tuple[Cost, list[str]]:
    with Path(os.environ["DOCWEB_LOG"]).open() as log:
        log.seek(0, os.SEEK_END)
        cost = cost_of(command)
        hits = [line.split("\t") for line in log]
    shutil.rmtree(output, ignore_errors=True)
    urls = (
        f"{scheme}://{host}{path}"
        for _, scheme, host, path, status, media_type, _ in hits
        if status == "200" and media_type.startswith("text/html")
    )
    return cost, list(dict.fromkeys(urls))


def measured(folder: Path) -> dict[str, list[tuple[Cost, list[str]]]]:
    seeds, output, listed, sampled = os.environ["DOCWEB_SEEDS"], folder / "output", folder / "all", folder / "some"
    python = [sys.executable, "-m"]

    def ours() -> tuple[Cost, list[str]]:
        options = ["--census", str(output), "--delay", "0", "--allow-network", "127.0.0.0/8", "--no-build"]
        cost, urls = pages_served([*python, "webcensus", "crawl", "--seeds", seeds, *options], output)
        listed.write_text("\n".join(urls))
        sampled.write_text("\n".join(sorted(urls)[::SAMPLED_EVERY]))
        return cost, urls

    peers = {
        "stock CrawlSpider": [*python, "benchmarks.peers.stock_spider", seeds, str(output / "pages.jsonl")],
        "Scrapy, fetching only": [*python, "benchmarks.peers.fetching_spider", str(listed)],
        "advertools": [*python, "benchmarks.peers.advertools_crawl", str(sampled), str(output / "pages.jl")],
        "wget -r": [str(Path(__file__).with_name("peers") / "wget.sh"), seeds, str(output)],
    }
    chosen = list(peers)[:1] if sys.argv[1:] == ["stock"] else peers
    return in_turn({"webcensus": ours} | {name: partial(pages_served, peers[name], output) for name in chosen})


def main() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        runs = measured(Path(folder))
    each = {name: Figure(1000 * cost.cpu_seconds / len(urls) for cost, urls in runs[name]) for name in runs}
    megabytes = {name: Figure(cost.peak_megabytes for cost, _ in runs[name]) for name in runs}
    for name in runs:
        print(
            f"{name:22} {len(runs[name][0][1]):6,} HTML pages, {each[name]:.2f} CPU ms a page, {megabytes[name]:.0f} MB"
        )
    times, memory = each["stock CrawlSpider"] / each["webcensus"], megabytes["webcensus"]
    is_cheap = judged(
        f"the stock spider takes {times:.1f} times our CPU",
        f"{LEAST_TIMES_CHEAPER}",
        times.median >= LEAST_TIMES_CHEAPER,
    )
    return is_cheap & judged(f"{memory:.0f} MB at most", f"under {MOST_MEGABYTES}", memory.median < MOST_MEGABYTES)


if __name__ == "__main__":
    sys.exit(not main())
