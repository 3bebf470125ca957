from typing import Annotated

from typer import Argument, Exit, Option

from webcensus.cli.flags import AllowNetwork, CensusFolder, Contact, Delay, NoBuild, Timeout


def rot(
    files: Annotated[list[str] | None, Argument(metavar="FILE", help="Lists of URLs, with or without dates.")] = None,
    per_year: Annotated[str | None, Option(metavar="N", help="URLs to draw from each year. Default: 1000.")] = None,
    links: Annotated[bool, Option("--links", help="Check every link that leaves the census instead.")] = False,
    memento: Annotated[
        list[str] | None, Option(metavar="TIMEMAP_URL", help="An archive to ask for its copies. Repeatable.")
    ] = None,
    column: Annotated[str | None, Option(metavar="NAME", help="The lists' URL column, by header or number.")] = None,
    date_column: Annotated[str | None, Option(metavar="NAME", help="Their date column, or none.")] = None,
    random_seed: Annotated[
        str | None, Option(metavar="N", help="Another number draws another panel. Default: 1.")
    ] = None,
    delay: Delay = None,
    contact: Contact = None,
    allow_network: AllowNetwork = None,
    timeout: Timeout = None,
    no_build: NoBuild = False,
    census: CensusFolder = None,
) -> None:
    """Check what is left of old pages: a sample from each year of the census, or from lists.

    Run again, it finishes a round that was stopped, or checks the same panel in a new one.

    Example: webcensus rot --per-year 500 --contact you@example.org
    """
    from webcensus.cli.steps.finishing import build_later
    from webcensus.cli.steps.rot_results import build_and_show
    from webcensus.cli.steps.spider import run_spider
    from webcensus.spiders.rot import RotSpider

    job = RotSpider.job_from(
        census=census,
        file=files or (),
        column=column,
        date_column=date_column,
        links=links,
        memento=memento or (),
        per_year=per_year,
        random_seed=random_seed,
        delay=delay,
        contact=contact,
        allow_network=allow_network,
        timeout=timeout,
    )
    raise Exit(run_spider(RotSpider, job, then=build_later if no_build else build_and_show))
