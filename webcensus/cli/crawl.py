from webcensus.crawl.options import CrawlOptions


def crawl(options: CrawlOptions) -> int:
    """Crawl sites, then build the warehouse and the report.

    Run again, it goes on where it stopped. Seeds and options stay with the census, except --max-pages, --redis
    and --workers.

    Example: webcensus crawl https://example.org/ --max-pages 500
    """
    from webcensus.cli.steps.finishing import build_later, build_now
    from webcensus.cli.steps.spider import run_spider
    from webcensus.crawl.job import CrawlJob
    from webcensus.spiders.census import CensusSpider

    return run_spider(CensusSpider, CrawlJob.of(options), then=build_later if options.no_build else build_now)
