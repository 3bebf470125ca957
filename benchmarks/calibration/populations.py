"""Pages whose number, sizes, sites and popularity are known."""

from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq

from tests.support.calibration.lists import Pages
from webcensus.demo.survey import survey
from webcensus.demo.world import World

CNR_2000 = Path(__file__).resolve().parents[3] / "shared/data/graphs/cnr-2000.parquet"


@cache
def model_pages(sites: int = 1000) -> Pages:
    found = survey(World(size=sites))
    urls = sorted(found.pages)
    cited = Counter(found.end_of(anchor.url) for page in found.pages.values() for anchor in page.anchors)
    return Pages(
        "model web",
        np.array([cited[url] for url in urls]),
        np.unique([found.site_of(url) for url in urls], return_inverse=True)[1],
        np.array([len(found.pages[url].body) for url in urls]),
    )


@cache
def cnr_pages() -> Pages:
    """The graph names no hosts. Its pages are in the order of their URLs, so runs of a thousand stand in for sites."""
    in_links = np.bincount(pq.read_table(CNR_2000)["dst"].to_numpy(), minlength=325_557)
    return Pages("cnr-2000", in_links, np.arange(len(in_links)) // 1000, None)
