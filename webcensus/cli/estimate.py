from typing import Annotated

from typer import Argument, Exit, Option

from webcensus.cli.flags import CensusFolder, NoBuild


def estimate(
    lists: Annotated[
        list[str] | None,
        Argument(
            metavar="LIST", help="Two or more: files of URLs or hosts, census folders, or walk:DIR for a walk's sample."
        ),
    ] = None,
    unit: Annotated[
        str | None, Option(metavar="url|host|site", help="What to count. Default: url, or host for lists of hosts.")
    ] = None,
    within: Annotated[
        list[str] | None, Option(metavar="SUFFIX|FILE", help="Keep only hosts under these names. Repeatable.")
    ] = None,
    uniform: Annotated[
        list[str] | None, Option(metavar="LIST", help="Declare this list a uniform random sample. Repeatable.")
    ] = None,
    lycos: Annotated[
        bool, Option("--lycos", help="Leave out URLs that hold ? or =, carry state or are endless.")
    ] = False,
    column: Annotated[
        list[str] | None, Option(metavar="NAME", help="The URL column, in the files that have it. Repeatable.")
    ] = None,
    no_build: NoBuild = False,
    census: CensusFolder = None,
) -> None:
    """Estimate how much two or more lists miss, from how they overlap.

    It needs no network. Unless one list is a uniform sample, the result is likely a lower bound.

    Example: webcensus estimate analytics.csv inventory.xlsx my-census --within gov.uk
    """
    from webcensus.cli.steps.estimates import tell_problems
    from webcensus.cli.steps.finishing import build_and_show_estimates, build_later
    from webcensus.cli.terminal import DONE_IN_PART, messages, step
    from webcensus.estimate.lists.comparison import comparison_of
    from webcensus.store.census import real_census

    folder = real_census(census)
    with messages.status("Reading the lists"):  # shows only on a terminal
        comparison = comparison_of(
            lists or (), unit=unit, within=within or (), uniform=uniform or (), columns=column or (), is_lycos=lycos
        )
    with folder.held_for("estimate"):
        with step("Landing the lists"):
            comparison.land_in(folder)
        tell_problems(folder, comparison.problems)
        (build_later if no_build else build_and_show_estimates)(folder)
    raise Exit(DONE_IN_PART if comparison.problems else 0)
