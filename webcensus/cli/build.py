from typing import Annotated

from typer import Option

from webcensus.cli.flags import CensusFolder


def build(
    site_rule: Annotated[
        str | None, Option(metavar="suffix|1996|host", help="How hosts group into sites. Default: suffix.")
    ] = None,
    census: CensusFolder = None,
) -> None:
    """Check the landed data, build and test the warehouse, publish it and write the report.

    It needs no network. A failed build leaves the last good warehouse in place.

    Example: webcensus build --site-rule 1996
    """
    from webcensus.cli.building import build_census, show_headlines
    from webcensus.store.census import Census

    folder = Census(census)
    folder.options().updated({"site_rule": site_rule})  # a wrong value is refused before a folder is made
    with folder.held_for("build"):
        folder.save(folder.options().updated({"site_rule": site_rule}))
        build_census(folder)
        show_headlines(folder)
