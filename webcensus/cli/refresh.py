from webcensus.crawl.options import RefreshOptions


def refresh(options: RefreshOptions) -> int:
    """Take the next round: revisit pages, oldest first, and follow what is new.

    If the last round is unfinished, it goes on with that one.

    Example: webcensus refresh --max-pages 10000
    """
    from webcensus.cli.steps.finishing import build_later, build_now
    from webcensus.cli.steps.spider import run_spider
    from webcensus.crawl.job import CrawlJob
    from webcensus.spiders.refresh import RefreshSpider

    return run_spider(RefreshSpider, CrawlJob.of(options), then=build_later if options.no_build else build_now)
