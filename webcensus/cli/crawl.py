from typing import Annotated

from typer import Argument, Exit, Option

from webcensus.cli.flags import AllowNetwork, CensusFolder, Contact, Delay, MaxPages, NoBuild, Timeout


def crawl(
    seed: Annotated[list[str] | None, Argument(metavar="SEED", help="URLs or host names.")] = None,
    seeds: Annotated[list[str] | None, Option(metavar="FILE", help="A list of seeds; - is standard input.")] = None,
    column: Annotated[str | None, Option(metavar="NAME", help="The list's URL column, by header or number.")] = None,
    scope: Annotated[
        str | None, Option(metavar="site|host|prefix|web", help="What belongs to a seed. Default: site.")
    ] = None,
    within: Annotated[
        list[str] | None, Option(metavar="SUFFIX", help="Crawl any site under this suffix. Repeatable.")
    ] = None,
    max_pages: MaxPages = None,
    max_pages_per_site: Annotated[str | None, Option(metavar="N", help="Default: 250000.")] = None,
    max_depth: Annotated[str | None, Option(metavar="N", help="Clicks from a seed. Default: 1000.")] = None,
    warc: Annotated[bool | None, Option("--warc/--no-warc", help="Also write WARC files, into warc/.")] = None,
    redis: Annotated[str | None, Option(metavar="URL", help="Share the crawl with other workers, here.")] = None,
    workers: Annotated[str | None, Option(metavar="N", help="Run so many workers on this machine.")] = None,
    name: Annotated[
        str | None, Option("--name", metavar="NAME", help="The crawl's name in Redis. Default: from its first seeds.")
    ] = None,
    delay: Delay = None,
    contact: Contact = None,
    allow_network: AllowNetwork = None,
    timeout: Timeout = None,
    no_build: NoBuild = False,
    census: CensusFolder = None,
) -> None:
    """Crawl sites, then build the warehouse and the report.

    Run again, it goes on where it stopped. Seeds and options stay with the census, except --max-pages, --redis
    and --workers.

    Example: webcensus crawl https://example.org/ --max-pages 500
    """
    from webcensus.cli.steps.finishing import build_later, build_now
    from webcensus.cli.steps.spider import run_spider
    from webcensus.spiders.census import CensusSpider

    job = CensusSpider.job_from(
        census=census,
        seed=seed or (),
        seeds=seeds or (),
        column=column,
        scope=scope,
        within=within,
        max_pages=max_pages,
        max_pages_per_site=max_pages_per_site,
        max_depth=max_depth,
        warc=warc,
        redis=redis,
        workers=workers,
        name=name,
        delay=delay,
        contact=contact,
        allow_network=allow_network,
        timeout=timeout,
    )
    raise Exit(run_spider(CensusSpider, job, then=build_later if no_build else build_now))
