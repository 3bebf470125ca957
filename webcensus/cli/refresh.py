from webcensus.crawl.options import RefreshOptions


def refresh(options: RefreshOptions) -> int:
    """Take the next round: revisit pages, oldest first, and follow what is new.

    If the last round was stopped, or reached its budget, it goes on with that one.

    Example: webcensus refresh --max-pages 10000
    """
    from webcensus.cli.steps.spider import gather
    from webcensus.spiders.refresh import RefreshSpider

    return gather(RefreshSpider, options)
