from typing import Annotated

from typer import Argument, Exit, Option

from webcensus.cli.flags import AllowNetwork, CensusFolder, Contact, Delay, NoBuild, RandomSeed, Timeout


def walk(
    seed: Annotated[list[str] | None, Argument(metavar="SEED", help="URLs or host names to start from.")] = None,
    steps: Annotated[
        str | None, Option(metavar="N", help="Of all walks together; each fetches one URL at most.")
    ] = None,
    walks: Annotated[str | None, Option(metavar="N", help="Walks to compare with one another. Default: 4.")] = None,
    index: Annotated[
        list[str] | None, Option(metavar="CENSUS", help="Another census to take in-links from. Repeatable.")
    ] = None,
    base: Annotated[
        str | None, Option(metavar="LIST", help="Live pages, as a file or a census; their share gives the size.")
    ] = None,
    seeds: Annotated[list[str] | None, Option(metavar="FILE", help="A list of seeds; - is standard input.")] = None,
    column: Annotated[str | None, Option(metavar="NAME", help="The lists' URL column, by header or number.")] = None,
    scope: Annotated[
        str | None,
        Option(metavar="site|host|prefix|web", help="Where it may go. Default: site, of the seeds and of the index."),
    ] = None,
    within: Annotated[
        list[str] | None, Option(metavar="SUFFIX", help="Walk to any site under this suffix. Repeatable.")
    ] = None,
    random_seed: RandomSeed = None,
    delay: Delay = None,
    contact: Contact = None,
    allow_network: AllowNetwork = None,
    timeout: Timeout = None,
    no_build: NoBuild = False,
    census: CensusFolder = None,
) -> None:
    """Draw a near-uniform sample of pages by random walks, and estimate from it.

    In-links come from the census and from --index. Without them, or if the walks have not mixed, it says so and
    gives only a lower bound.

    Example: webcensus walk https://example.org/ --steps 5000 --index my-census --base sitemap-urls.txt
    """
    from webcensus.cli.steps.finishing import build_and_show_estimates, build_later
    from webcensus.cli.steps.spider import run_spider
    from webcensus.spiders.walk import WalkSpider

    job = WalkSpider.job_from(
        census=census,
        seed=seed or (),
        seeds=seeds or (),
        column=column,
        steps=steps,
        walks=walks,
        index=index or (),
        base=base,
        scope=scope,
        within=within,
        random_seed=random_seed,
        delay=delay,
        contact=contact,
        allow_network=allow_network,
        timeout=timeout,
    )
    raise Exit(run_spider(WalkSpider, job, then=build_later if no_build else build_and_show_estimates))
