"""The size of the atlas, and how the cost of the map and of subjects grows. Exits 1 if a target is missed."""

import resource
import sys
import time
from collections.abc import Iterator

import numpy as np

from tests.support.site_webs import site_web, warehouse_of
from webcensus.atlas.page import atlas_page
from webcensus.atlas.subjects.inference import subjects_of
from webcensus.atlas.subjects.site_terms import SiteText
from webcensus.atlas.tables import map_columns
from webcensus.atlas.ties import ties_of
from webcensus.web.graphs import Ids

MOST_MEGABYTES, MOST_RATIO = 10, 15
_SUBJECTS = 20


def page_megabytes(sites: int, links_each: int) -> float:
    nodes, edges = site_web(sites, links_each)
    size = len(atlas_page(warehouse_of(nodes, edges)).encode()) / 1e6
    print(f"Page of {sites:,} sites and {len(edges):,} linked pairs: {size:.1f} MB")
    return size


def map_seconds(sites: int) -> float:
    nodes, edges = site_web(sites)
    began = time.process_time()
    map_columns(nodes, edges)
    seconds = time.process_time() - began
    print(f"Map of {sites:,} sites and {len(edges):,} linked pairs: {seconds:.2f} CPU s")
    return seconds


def subject_seconds(sites: int) -> float:
    """Two sites in three have 250 words of text, and one in ten is an example."""
    random, (nodes, edges) = np.random.default_rng(1), site_web(sites)
    words = np.array(["".join(word) for word in random.choice(list("abcdefghijklmnop"), (50_000, 7))], object)

    def read(numbers: Ids) -> Iterator[SiteText]:
        for number in numbers.tolist():
            drawn = words[(random.zipf(1.2, 250) + 500 * (number % _SUBJECTS)) % len(words)]
            yield SiteText(f"site-number-{number}.example", " ".join(drawn[:5]), " ".join(drawn))

    given = {number: [f"subject {number % _SUBJECTS}"] for number in random.permutation(sites)[: sites // 10].tolist()}
    ties = ties_of(sites, *(column.to_numpy() for column in edges.columns))
    began = time.process_time()
    subjects_of(given, np.flatnonzero(nodes["pages"].is_valid()), read, ties, {})
    seconds = time.process_time() - began
    print(f"Subjects of {sites:,} sites: {seconds:.2f} CPU s")
    return seconds


def main() -> int:
    map_seconds(100)
    subject_seconds(100)
    map_ratio = 1 / min(map_seconds(10_000) for _ in range(3)) * map_seconds(100_000)
    subject_ratio = 1 / subject_seconds(10_000) * subject_seconds(100_000)
    print(f"Ten times the sites: the map costs {map_ratio:.1f} times as much, subjects {subject_ratio:.1f} times")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6:,.0f} MB")
    largest = max(page_megabytes(5_000, links_each) for links_each in (8, 300))
    return int(largest >= MOST_MEGABYTES or map_ratio > MOST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
