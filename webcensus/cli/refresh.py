from typing import Annotated

from typer import Argument, Exit

from webcensus.cli.flags import AllowNetwork, CensusFolder, Contact, Delay, MaxPages, NoBuild, Timeout


def refresh(
    seed: Annotated[
        list[str] | None, Argument(metavar="SEED", help="Only needed to give a seed's password again.")
    ] = None,
    max_pages: MaxPages = None,
    delay: Delay = None,
    contact: Contact = None,
    allow_network: AllowNetwork = None,
    timeout: Timeout = None,
    no_build: NoBuild = False,
    census: CensusFolder = None,
) -> None:
    """Take the next round: revisit pages, oldest first, and follow what is new.

    If the last round is unfinished, it goes on with that one.

    Example: webcensus refresh --max-pages 10000
    """
    from webcensus.cli.steps.finishing import build_later, build_now
    from webcensus.cli.steps.spider import run_spider
    from webcensus.spiders.refresh import RefreshSpider

    job = RefreshSpider.job_from(
        census=census,
        seed=seed or (),
        max_pages=max_pages,
        delay=delay,
        contact=contact,
        allow_network=allow_network,
        timeout=timeout,
    )
    raise Exit(run_spider(RefreshSpider, job, then=build_later if no_build else build_now))
