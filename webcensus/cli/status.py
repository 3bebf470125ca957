from webcensus.options import CommandOptions


def status(options: CommandOptions) -> None:
    """Show the progress, rate, queue and workers of a running or stopped crawl.

    It only reads, so it may run at any time.

    Example: webcensus status --census my-census
    """
    from webcensus.cli.terminal import show
    from webcensus.crawl.status import status_lines
    from webcensus.store.census import Census
    from webcensus.store.losses import check_is_whole

    census = Census(options.census)
    check_is_whole(census)
    for line in status_lines(census):
        show(line)
