from webcensus.estimate.walks.options import WalkOptions


def walk(options: WalkOptions) -> int:
    """Draw a near-uniform sample of pages by random walks, and estimate from it.

    In-links come from the census and from --index. Without them, or if the walks have not mixed, it says so and
    gives only a lower bound.

    Example: webcensus walk https://example.org/ --steps 5000 --index my-census --base sitemap-urls.txt
    """
    from webcensus.cli.steps.finishing import show_latest_estimates
    from webcensus.cli.steps.spider import gather
    from webcensus.spiders.walk import WalkSpider

    return gather(WalkSpider, options, show_latest_estimates)
