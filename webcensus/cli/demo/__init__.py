from typing import Annotated

from typer import Exit, Option

from webcensus.cli.flags import CensusFolder


def demo(
    sites: Annotated[int, Option(min=1, max=100_000, metavar="N", help="The model web's number of sites.")] = 60,
    random_seed: Annotated[int, Option(metavar="N", help="Another number gives another web.")] = 1,
    census: CensusFolder = None,
) -> None:
    """Serve a model web on loopback, take its census twice, and print each measure beside the truth.

    Nothing leaves this machine. It replaces an earlier demo in the folder, and never a real census.

    Example: webcensus demo --census demo-census
    """
    from webcensus.cli.demo.comparison import demonstrate
    from webcensus.demo.world import World
    from webcensus.store.census import Census

    raise Exit(0 if demonstrate(World(random_seed, sites), Census(census)) else 1)
