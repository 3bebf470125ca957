"""The coverage sentence over seeded repeats. It is read as a user reads it, rounding and all."""

import re
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from random import Random

import numpy as np

from tests.support.calibration.lists import Pages, _chances
from tests.support.calibration.scoring import Row, bounds, intervals
from webcensus.demo.survey import Survey, host_and_path
from webcensus.estimate.coverage.sentence import coverage_sentence
from webcensus.estimate.coverage.tables import coverage
from webcensus.estimate.intervals import Estimate, Interval

STOPS = (0.05, 0.3, 0.7, 0.9, 0.98)


def row_from(held: int, **evidence: Sequence[Sequence[int]]) -> Row:
    """As the warehouse makes it, from the counts of each kind of evidence."""
    rows = [
        (basis, list(map(int, each))) for basis, counts in ({"held": [[held]]} | evidence).items() for each in counts
    ]
    counts = [{"basis": basis, "source": "run 1 mine.csv" * (basis != "held"), "counts": each} for basis, each in rows]
    return coverage(counts).to_pylist()[0] | {"held": held}


def _said(held: int, **evidence: Sequence[Sequence[int]]) -> Estimate:
    sentence = coverage_sentence(row_from(held, **evidence))
    totals = [held / (1 - float(share) / 100) for share in re.findall(r"([\d.]+)%", sentence)]
    if "of about" in sentence:
        return Estimate("coverage", "pages", Interval(*totals), held, None)
    least = max([held, *totals, *(int(each.replace(",", "")) for each in re.findall(r"at least ([\d,]+)", sentence))])
    return Estimate("coverage", "pages", Interval(least, least, least), held, None, is_lower_bound=True)


def _overlaps(pages: Pages, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    parts = (first & ~second, second & ~first, first & second)
    counts = np.column_stack([np.bincount(pages.sites[part], minlength=pages.sites.max() + 1) for part in parts])
    return counts[counts[:, 1:].any(axis=1)]


def samples(pages: Pages, repeats: int) -> Iterator[Row]:
    for share, size in ((0.3, 300), (0.7, 300), (0.9, 1000)):
        chances, said = _chances(pages.in_links + 1.0, share), []
        crawled = np.random.default_rng(repeats).random(len(pages)) < chances
        for seed in range(repeats):
            sample = np.zeros(len(pages), bool)
            sample[np.random.default_rng(seed).choice(len(pages), size, replace=False)] = True
            said.append(_said(int(crawled.sum()), random_sample=_overlaps(pages, crawled, sample)))
        yield intervals("coverage", f"{pages.name}, {share:.0%} held, a random sample of {size:,}", said, len(pages))


def lists_and_sitemaps(pages: Pages, repeats: int) -> Iterator[Row]:
    even, popular = np.ones(len(pages)), pages.in_links + 1.0
    for case, basis, weights in (
        ("a list of popular pages", "list", popular),
        ("a list that is random, but not said to be", "list", even),
        ("sitemaps that favour linked pages", "sitemaps", popular),
        ("sitemaps that owe nothing to links", "sitemaps", even),
    ):
        said, first, second = [], _chances(popular, 0.6), _chances(weights, 0.5)
        for seed in range(repeats):
            random = np.random.default_rng(seed)
            linked, listed = random.random(len(pages)) < first, random.random(len(pages)) < second
            held = linked | listed if basis == "sitemaps" else linked
            said.append(_said(int(held.sum()), **{basis: _overlaps(pages, linked, listed)}))
        yield bounds("coverage", f"{pages.name}, {case}", said, len(pages))


def stopped_crawls(web: Survey, repeats: int) -> Iterator[Row]:
    runs = [list(_stopping(web, Random(seed))) for seed in range(repeats)]
    for stop, said in zip(STOPS, zip(*runs, strict=True), strict=True):
        yield bounds("coverage", f"model web, a crawl stopped at {stop:.0%} of its pages", said, len(web.counted))


def _stopping(web: Survey, random: Random) -> Iterator[Estimate]:
    """Each site breadth first, and the sites in random turns."""
    queues: dict[str | None, deque[str]] = {}
    known, pages, tried, stops = set(), Counter(), Counter(), deque(STOPS)

    def form_of(url):
        folder, _, rest = host_and_path(url)[1][1:].partition("/")
        return web.site_of(url), folder * bool(rest), PurePosixPath(rest or folder).suffix

    def hear_of(urls):
        for url in urls:
            if url not in known and url in web.answers:
                known.add(url)
                queues.setdefault(web.site_of(url), deque()).append(url)

    hear_of(web.world.seeds())
    held = 0
    while stops:
        site = random.choice(list(queues))
        url = queues[site].popleft()
        tried[form_of(url)] += 1
        pages[form_of(url)] += url in web.counted
        held += url in web.counted
        host, path = host_and_path(url)
        hear_of([web.redirects[url]] if url in web.redirects else [])
        hear_of(anchor.url for anchor in (web.pages[url].anchors if url in web.pages else ()))
        hear_of(web.world.sitemap_of(web.world.site_by_host[host]) if path == "/" else [])
        if not queues[site]:
            del queues[site]
        if held >= stops[0] * len(web.counted):
            stops.popleft()
            unread = Counter(form_of(each) for queue in queues.values() for each in queue)
            yield _said(held, unread_urls=[(pages[form], tried[form], left) for form, left in unread.items()])
