from typing import Annotated

from typer import Argument, Exit, Option

from webcensus.cli.flags import CensusFolder, NoBuild


def import_(
    paths: Annotated[list[str], Argument(metavar="PATH", help="Files, folders, patterns or census folders.")],
    within: Annotated[
        list[str] | None, Option(metavar="SUFFIX", help="Take only hosts under this suffix. Repeatable.")
    ] = None,
    first: Annotated[
        str | None, Option("--from", metavar="DATE", help="Take only captures from this year, month or day on.")
    ] = None,
    last: Annotated[
        str | None, Option("--to", metavar="DATE", help="Take only captures to the end of this year, month or day.")
    ] = None,
    no_build: NoBuild = False,
    census: CensusFolder = None,
) -> None:
    """Read WARC, ARC, WACZ, CDX or CDXJ files, or other censuses, then build the warehouse and the report.

    Run again, it goes on where it stopped. A file that the census already holds is not read again.

    Example: webcensus import 'crawls/*.warc.gz' --within gov.uk --from 2008 --to 2012-06
    """
    from webcensus.archives.filters import Filters
    from webcensus.cli.steps.archives import import_paths
    from webcensus.store.census import real_census

    raise Exit(import_paths(real_census(census), paths, Filters.given(within, first, last), then_build=not no_build))
