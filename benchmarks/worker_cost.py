"""A Redis worker beside a lone crawl, two workers beside one, and what Redis holds for a queued URL.

Run it inside a closed network whose start URLs are in the file that DOCWEB_SEEDS names.
"""

import os
import sys
import tempfile
from pathlib import Path

import duckdb

from benchmarks.measuring import cost_of
from tests.support.redis_server import RedisServer
from webcensus.crawl.redis.connection import RedisConnection
from webcensus.crawl.redis.queue import LeasingQueue
from webcensus.fetch.visits import Visit
from webcensus.web.sites import site_of

MOST_TIMES_A_LONE_CRAWL = 1.5
MOST_BYTES_A_URL = 200
QUEUED = 500_000


def cpu_of(server: RedisServer) -> float:
    used = server.client.info("cpu")
    return used["used_cpu_sys"] + used["used_cpu_user"]


def crawl(census: Path, server: RedisServer, workers: int) -> tuple[float, float]:
    """CPU a page, Redis's own included, and the time taken."""
    command = [sys.executable, "-m", "webcensus", "crawl", "--seeds", os.environ["DOCWEB_SEEDS"], "--no-build"]
    command += ["--census", str(census), "--delay", "0", "--allow-network", "127.0.0.0/8"]
    before = cpu_of(server)
    cost = cost_of(command + ["--redis", server.url, "--workers", str(workers)] * bool(workers))
    in_redis = cpu_of(server) - before
    pages = len(duckdb.read_parquet(str(census / "raw/captures/*.parquet")).filter("is_page").select("url").distinct())
    each = 1000 * (cost.cpu_seconds + in_redis) / pages
    print(
        f"{workers or 'no'} workers: {pages:,} pages, {each:.2f} CPU ms a page ({1000 * in_redis / pages:.2f} in "
        f"Redis), {cost.wall_seconds:.0f} s"
    )
    return each, cost.wall_seconds


def bytes_a_url(server: RedisServer, census: Path) -> float:
    """With the doc web's own link targets, made distinct by a number."""
    links = duckdb.read_parquet(str(census / "raw/captures/*.parquet")).select("unnest(links).url as url")
    urls = [url for (url,) in links.filter("url like 'http%'").distinct().fetchall()]
    connection = RedisConnection(server.url, "benchmark:", "benchmark")
    connection.join(is_returning=False, rules="", max_pages=0, pages=0, longest_claim=0)
    queue, before = LeasingQueue(connection, 1, site_of), server.client.info("memory")["used_memory"]
    for number in range(QUEUED):
        queue.push(Visit(f"{urls[number % len(urls)]}{number // len(urls)}", depth=3))
    queue.send()
    return (server.client.info("memory")["used_memory"] - before) / len(queue)


def main() -> bool:
    with tempfile.TemporaryDirectory() as name, RedisServer(folder := Path(name)) as server:
        (lone, _), (one, one_seconds), (_, two_seconds) = (crawl(folder / str(n), server, n) for n in range(3))
        held = bytes_a_url(server, folder / "0")
    print(f"A worker costs {one / lone:.2f} times a lone crawl (target: at most {MOST_TIMES_A_LONE_CRAWL})")
    print(f"Two workers take {two_seconds / one_seconds:.2f} of the time of one (target: under 1)")
    print(f"Redis holds {held:.0f} bytes a queued URL (target: at most {MOST_BYTES_A_URL})")
    return one / lone <= MOST_TIMES_A_LONE_CRAWL and two_seconds < one_seconds and held <= MOST_BYTES_A_URL


if __name__ == "__main__":
    sys.exit(not main())
