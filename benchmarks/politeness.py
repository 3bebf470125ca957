"""How close a crawl comes to the rate that politeness allows, by the server's own log.

200 hosts on addresses of their own, the default delay and 200 ms of latency.
"""

import subprocess
import sys
import tempfile
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from webcensus.demo.server import serving
from webcensus.demo.world import World

HOSTS, PAGES, DELAY, LATENCY = 200, 30, 1.0, 0.2
LEAST_SHARE = 0.85


def main() -> bool:
    world = World(size=HOSTS)
    # Every site is up, has one host and is larger than the crawl, so that no host runs out of work.
    world.sites[:] = [replace(site, size=40, down_at=None) for site in world.sites]
    with serving(world, addresses=HOSTS, latency=LATENCY) as server, tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "names.txt").write_text(server.names())
        crawl = [sys.executable, "-m", "webcensus", "crawl", *world.seeds(), "--census", folder, "--no-build"]
        subprocess.run([*crawl, "--scope", "host", "--max-pages", str(HOSTS * PAGES)], check=True, capture_output=True)
    by_host = defaultdict(list)
    for hit in server.log:
        by_host[hit.host].append(hit)
    seconds = max(hit.ended for hit in server.log) - server.log[0].began + DELAY
    rate, allowed = len(server.log) / seconds, len(by_host) / (DELAY + LATENCY)
    gap = min(later.began - earlier.ended for hits in by_host.values() for earlier, later in pairwise(hits))
    print(f"{len(server.log):,} requests to {len(by_host)} hosts in {seconds:.0f} s; shortest gap {gap:.3f} s")
    print(f"{rate:.0f} a second, of {allowed:.0f} allowed: {rate / allowed:.0%} (target: {LEAST_SHARE:.0%})")
    return rate / allowed >= LEAST_SHARE and gap >= DELAY


if __name__ == "__main__":
    sys.exit(not main())
