from webcensus.rot.options import RotOptions


def rot(options: RotOptions) -> int:
    """Check what is left of old pages: a sample from each year of the census, or from lists.

    Run again, it finishes a round that was stopped, or checks the same panel in a new one.

    Example: webcensus rot --per-year 500 --contact you@example.org
    """
    from webcensus.cli.steps.rot_results import show_rot
    from webcensus.cli.steps.spider import gather
    from webcensus.spiders.rot import RotSpider

    return gather(RotSpider, options, show_rot)
