"""Requests that the live search needs to find 20 pages on a planted subject, beside breadth first.

Both start from the same three home pages, with no index. Requests are counted as the server would log them,
robots.txt and redirects included.
"""

import statistics
import sys

from tests.support.planted_search import breadth_first, live_search, requests_until_found
from tests.support.planted_world import PlantedWorld

MOST_SHARE = 1 / 3


def main(seeds: int = 20) -> bool:
    pairs = []
    for seed in range(1, seeds + 1):
        world = PlantedWorld(seed)
        ours, plain = (requests_until_found(world, search(world)) for search in (live_search, breadth_first))
        pages = sum(site.size for site in world.sites)
        print(f"seed {seed:2}: {len(world.planted)} of {pages:,} pages planted; live {ours}, breadth first {plain}")
        if ours is None or plain is None:
            return False
        pairs.append((ours, plain))
    share, shares = sum(ours for ours, _ in pairs) / sum(plain for _, plain in pairs), [a / b for a, b in pairs]
    print(
        f"Requests: {share:.3f} of breadth first's in all (target: at most {MOST_SHARE:.3f}); "
        f"median {statistics.median(shares):.3f}, worst {max(shares):.3f}"
    )
    return share <= MOST_SHARE


if __name__ == "__main__":
    sys.exit(not main(*map(int, sys.argv[1:])))
