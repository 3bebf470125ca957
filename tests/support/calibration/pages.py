"""Page samples from the model web's sites, with heavy-tailed weights that pages of one site share in part."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean, median_low

import numpy as np

from tests.support.calibration.scoring import Row, bounds, intervals
from webcensus.demo.world import World
from webcensus.estimate.pages.estimates import MeasuredPage, PageSample, page_estimates

THIRD_PARTIES = [f"service-{number}.example" for number in range(40)]
ESTIMATED = {
    "mean_third_parties": lambda page: len(page.third_parties),
    "pages_with_third_parties": lambda page: bool(page.third_parties),
    "pages_with_scripted_words": lambda page: page.scripted_words > 0,
    "pages_with_scripted_links": lambda page: page.scripted_links > 0,
}
BOUNDED = {
    "mean_weight": lambda page: sum(page.bytes.values()),
    "mean_image_bytes": lambda page: page.bytes["image"],
    "mean_script_bytes": lambda page: page.bytes["script"],
    "mean_media_bytes": lambda page: page.bytes["media"],
    "mean_scripted_words": lambda page: page.scripted_words,
    "mean_scripted_links": lambda page: page.scripted_links,
}


def population(sites: int) -> list[MeasuredPage]:
    """Each site has its own theme, services and habits. Images are Pareto in size, and one page in 200 has a video."""
    random, pages = np.random.default_rng(0), []
    for site in World(size=sites).sites:
        theme = {
            "script": random.lognormal(12, 1.3),
            "style": random.lognormal(10.5, 1),
            "font": random.lognormal(10, 1),
        }
        images, scripted = random.lognormal(1.5, 0.8), random.beta(0.3, 0.7)
        services = {
            name: random.beta(2, 0.5) for rank, name in enumerate(THIRD_PARTIES) if random.random() < 0.4 / (rank + 1)
        }
        for _ in range(site.size):
            weights = theme | {
                "html": random.lognormal(10, 1),
                "image": (10_000 * (1 + random.pareto(1.3, random.poisson(images)))).sum(),
                "media": (random.random() < 0.005) * random.lognormal(15.5, 1),
            }
            is_drawn = random.random() < scripted
            pages.append(
                MeasuredPage(
                    site.name,
                    {kind: int(size) for kind, size in weights.items()},
                    frozenset(name for name, share in services.items() if random.random() < share),
                    is_drawn * int(random.lognormal(4, 1.5)),
                    is_drawn * int(random.pareto(1.5) * 5),
                )
            )
    return pages


def samples(name: str, pages: Sequence[MeasuredPage], size: int, repeats: int) -> Iterator[Row]:
    site_pages, found = Counter(page.site for page in pages), []
    for seed in range(repeats):
        drawn = [pages[number] for number in np.random.default_rng(seed).choice(len(pages), size, replace=False)]
        found.append({each.quantity: each for each in page_estimates(PageSample(len(pages), size, drawn, site_pages))})
    case = f"{size:,} of {len(pages):,} pages, {name}"
    middle = median_low(map(BOUNDED["mean_weight"], pages))
    yield intervals("median weight", case, [each["median_weight"] for each in found], middle)
    for measures, score in ((ESTIMATED, intervals), (BOUNDED, bounds)):
        for quantity, measure in measures.items():
            yield score(
                quantity.replace("_", " "), case, [each[quantity] for each in found], fmean(map(measure, pages))
            )
