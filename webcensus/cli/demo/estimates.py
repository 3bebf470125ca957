"""The demo's estimates: each method on the model web, beside the truth that it is never told."""

import heapq
from collections import Counter
from collections.abc import Callable
from ipaddress import IPv4Network
from random import Random
from statistics import fmean

from webcensus.cli.steps.spider import run_spider
from webcensus.cli.terminal import show, show_table
from webcensus.demo.server import ModelServer
from webcensus.demo.survey import Survey
from webcensus.errors import Failed
from webcensus.estimate.addresses.frame import Frame
from webcensus.estimate.addresses.job import SampleJob
from webcensus.estimate.addresses.options import AddressOptions
from webcensus.estimate.lists.compared import ComparedList
from webcensus.estimate.lists.comparison import Comparison
from webcensus.estimate.report import estimated_runs
from webcensus.estimate.walks.job import WalkJob
from webcensus.estimate.walks.options import WalkOptions
from webcensus.formatting import figure
from webcensus.spiders.ipsample import IpsampleSpider
from webcensus.spiders.walk import WalkSpider
from webcensus.store.census import Census
from webcensus.store.publish import open_published
from webcensus.store.rows import Seed, SeedSource
from webcensus.store.sql import Row

Truths = list[tuple[str, dict[str, float]]]  # for each run in turn, its name and the true quantities

_RANGE = IPv4Network("127.77.0.0/24")
_STEPS = 20_000


def gather_estimates(census: Census, server: ModelServer, web: Survey) -> Truths:
    random = Random(f"{web.world.seed} lists")
    sizes = {url: len(web.pages[url].body) for url in sorted(web.pages)}
    cited = Counter(web.end_of(anchor.url) for page in web.pages.values() for anchor in page.anchors)

    def listed(name: str, weight: Callable[[str], float]) -> ComparedList:
        chosen = heapq.nsmallest(len(sizes) // 4 + 1, sizes, key=lambda url: random.expovariate(weight(url)))
        return ComparedList(name, {url: sizes[url] for url in chosen})

    popular, other = (listed(name, lambda url: cited[url] + 1) for name in ("popular pages", "other popular pages"))
    uniform = listed("a random sample", lambda _: 1)
    with census.held_for("demo"):
        Comparison([popular, other], [False, False]).land_in(census)
        Comparison([popular, uniform], [False, True]).land_in(census)
    whole = {"urls": len(sizes), "bytes": float(sum(sizes.values()))}
    truths = [("Two lists of popular pages", whole), ("One of them, and a uniform sample", whole)]
    return [*truths, *_sample_addresses(census, server), _walk(census, web, popular)]


def _sample_addresses(census: Census, server: ModelServer) -> Truths:
    frame = Frame.of([_RANGE])
    hosted = [address for site in server.world.sites if (address := server.address_of(site.home_host)) in frame]
    if not hosted:  # macOS has only the one loopback address
        return []
    port = server.sockets[0].getsockname()[1]
    options = AddressOptions(range=(_RANGE,), size=len(frame) // 2, ports=(port,), second_try=0)
    job = SampleJob("sample-ips", census, options.over(census.options()), frame=frame, random_seed=server.world.seed)
    if run_spider(IpsampleSpider, job, then=None):
        raise Failed("The demo did not finish.")
    return [("Half the addresses of a /24", {"servers": len(set(hosted)), "sites": len(hosted)})]


def _walk(census: Census, web: Survey, base: ComparedList) -> tuple[str, dict[str, float]]:
    open_pages = {url: page for url, page in web.pages.items() if web.answers[url] == 200}
    job = WalkJob(
        "walk",
        census,
        WalkOptions(steps=_STEPS).over(census.options()),
        new_seeds=[Seed(web.world.seeds()[0], SeedSource.LIST)],
        random_seed=web.world.seed,
        base_name=base.name,
        base={url: size for url, size in base.sizes.items() if url in open_pages},
    )
    if run_spider(WalkSpider, job, then=None):
        raise Failed("The demo did not finish.")
    return "Random walks", {"pages": len(open_pages), "mean_links": fmean(len(p.anchors) for p in open_pages.values())}


def show_estimates(census: Census, truths: Truths) -> None:
    with open_published(census) as warehouse:
        runs = estimated_runs(warehouse)[::-1]
    rows = [
        _beside_the_truth(name, next(row for row in run.estimates if row["quantity"] == quantity), true)
        for run, (name, truth) in zip(runs, truths, strict=True)
        for quantity, true in truth.items()
    ]
    show()
    show_table([("How big is it?", "Estimate", "95% interval", "Truth", ""), *rows])
    show("\nLists and walks keep to the plain sites, which end. An honest 95% interval misses one time in twenty.")


def _beside_the_truth(name: str, row: Row, true: float) -> tuple[str, ...]:
    if row["standing"] == "estimate":
        verdict = "holds" if row["low"] <= true <= row["high"] else "misses"
    else:
        verdict = "withheld" if row["low"] is None else f"lower bound: {'holds' if row['low'] <= true else 'misses'}"
    return (
        f"{name}: {row['noun']}",
        figure(row["estimate"], row["unit"]),
        row["interval"],
        figure(true, row["unit"]),
        verdict,
    )
