from webcensus.estimate.pages.options import PageSampleOptions


def sample_pages(options: PageSampleOptions) -> int:
    """Read a random sample of the census's pages in Chromium, and estimate for all of them.

    It gives their weight by kind, their third parties, and the words and links that exist only after scripts run. The
    sample is drawn from the last build, and changes no page of the census.

    Example: webcensus sample-pages --size 200
    """
    from webcensus.cli.steps.finishing import show_latest_estimates
    from webcensus.cli.steps.spider import gather
    from webcensus.spiders.pagesample import PageSampleSpider

    return gather(PageSampleSpider, options, show_latest_estimates)
