from typing import Annotated

from typer import Exit, Option

from webcensus.cli.flags import AllowNetwork, CensusFolder, Contact, Delay, NoBuild, RandomSeed


def sample_ips(
    ranges: Annotated[
        list[str] | None, Option("--range", metavar="CIDR", help="IPv4 addresses to draw from. Repeatable; no default.")
    ] = None,
    size: Annotated[str | None, Option(metavar="N", help="How many addresses to draw.")] = None,
    exclude: Annotated[
        list[str] | None, Option(metavar="FILE", help="Addresses, networks and ranges to leave alone. Repeatable.")
    ] = None,
    ports: Annotated[list[str] | None, Option(metavar="N,N...", help="443 and 8443 use HTTPS. Default: 80.")] = None,
    rate: Annotated[
        str | None, Option(metavar="N", help="New addresses and ports a second. Default: 50; on loopback 1000.")
    ] = None,
    second_try: Annotated[
        str | None, Option(metavar="SHARE", help="Of silent addresses, the share to ask again. Default: 0.1.")
    ] = None,
    sites_per_address: Annotated[
        str | None, Option(metavar="FACTOR", help="Default: measured from the names that the census has resolved.")
    ] = None,
    pages_per_site: Annotated[
        str | None, Option(metavar="N", help="Read up to this many pages of each site found, and estimate pages.")
    ] = None,
    random_seed: RandomSeed = None,
    yes: Annotated[bool, Option("--yes", help="Sample public addresses without asking first.")] = False,
    delay: Delay = None,
    contact: Contact = None,
    allow_network: AllowNetwork = None,
    timeout: Annotated[
        str | None, Option(metavar="SECONDS", help="The longest that one request may take. Default: 10 for a probe.")
    ] = None,
    no_build: NoBuild = False,
    census: CensusFolder = None,
) -> None:
    """Count servers and sites by asking a random sample of addresses.

    It never uses a proxy, obeys robots.txt and sends nothing outside the ranges. For public addresses it needs
    --contact, shows its plan and asks first.

    Example: webcensus sample-ips --range 10.1.0.0/16 --allow-network 10.1.0.0/16 --size 5000
    """
    from webcensus.cli.steps.finishing import build_and_show_estimates, build_later
    from webcensus.cli.steps.spider import run_spider
    from webcensus.spiders.ipsample import IpsampleSpider

    job = IpsampleSpider.job_from(
        census=census,
        range=ranges or (),
        size=size,
        exclude=exclude or (),
        ports=ports or (),
        rate=rate,
        second_try=second_try,
        sites_per_address=sites_per_address,
        pages_per_site=pages_per_site,
        random_seed=random_seed,
        yes=yes,
        delay=delay,
        contact=contact,
        allow_network=allow_network,
        timeout=timeout,
    )
    raise Exit(run_spider(IpsampleSpider, job, then=build_later if no_build else build_and_show_estimates))
