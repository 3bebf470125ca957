from typing import Annotated

from typer import Option

from webcensus.cli.flags import CensusFolder
from webcensus.errors import Refused


def build(
    site_rule: Annotated[
        str | None, Option(metavar="suffix|1996|host", help="How hosts group into sites. Default: suffix.")
    ] = None,
    skip: Annotated[
        list[str] | None, Option(metavar="search,atlas", help="Leave these out, until the next build.")
    ] = None,
    census: CensusFolder = None,
) -> None:
    """Check the landed data, build and test the warehouse, publish it, index it and write the report.

    It needs no network. A failed build leaves the last good warehouse in place.

    Example: webcensus build --site-rule 1996
    """
    from webcensus.cli.steps.warehouse import build_census, show_headlines
    from webcensus.store.census import Census

    skipped = set(",".join(skip or ()).lower().replace(",", " ").split())
    if unknown := skipped - {"search", "atlas"}:
        raise Refused(f"--skip takes search, atlas or both, not '{min(unknown)}'.")
    folder = Census(census)
    folder.options().updated({"site_rule": site_rule})  # a wrong value is refused before a folder is made
    with folder.held_for("build"):
        folder.save(folder.options().updated({"site_rule": site_rule}))
        build_census(folder, skipped)
        show_headlines(folder)
