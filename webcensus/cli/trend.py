import json
from dataclasses import asdict

from webcensus.cli.terminal import show, show_table, tell
from webcensus.formatting import figure
from webcensus.search.options import TrendOptions
from webcensus.search.searching import SearchIndex
from webcensus.search.trends import Point
from webcensus.store.census import Census


def trend(options: TrendOptions) -> None:
    """Show the share of each period's pages that hold each term, in their title or text.

    A period is a round of crawling, or a year of an archive; `build --period` makes those quarters or months.

    Example: webcensus trend blog podcast "social media"
    """
    points = SearchIndex(Census(options.census)).trend(options.terms, options.site)
    periods = list(zip(*points.values(), strict=True))
    if not periods:
        tell("The census has no period yet. Crawl or import something first.")
    elif options.json_:
        show("\n".join(json.dumps(asdict(point)) for each in points.values() for point in each))
    else:
        rows = [(each[0].period, figure(each[0].denominator), *map(_cell, each)) for each in periods]
        show_table([("Period", "Pages", *points), *rows])


def _cell(point: Point) -> str:
    return figure(point.share, "share") + f" ({point.count:,})" * bool(point.denominator)
