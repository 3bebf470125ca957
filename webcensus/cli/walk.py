from webcensus.estimate.walks.options import WalkOptions


def walk(options: WalkOptions) -> int:
    """Draw a near-uniform sample of pages by random walks, and estimate from it.

    In-links come from the census and from --index. Without them, or if the walks have not mixed, it says so and
    gives only a lower bound.

    Example: webcensus walk https://example.org/ --steps 5000 --index my-census --base sitemap-urls.txt
    """
    from webcensus.cli.steps.finishing import build_and_show_estimates, build_later
    from webcensus.cli.steps.spider import run_spider
    from webcensus.estimate.walks.job import WalkJob
    from webcensus.spiders.walk import WalkSpider

    return run_spider(
        WalkSpider, WalkJob.of(options), then=build_later if options.no_build else build_and_show_estimates
    )
