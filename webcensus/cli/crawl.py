from webcensus.crawl.options import CrawlOptions


def crawl(options: CrawlOptions) -> int:
    """Crawl sites, then build the warehouse and the report.

    Run again, it goes on where it stopped. Seeds and options stay with the census, except --max-pages, --redis
    and --workers.

    Example: webcensus crawl https://example.org/ --max-pages 500
    """
    from webcensus.cli.steps.spider import gather
    from webcensus.spiders.census import CensusSpider

    return gather(CensusSpider, options)
