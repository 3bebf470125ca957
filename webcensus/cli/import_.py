from dataclasses import replace

from webcensus.archives.options import ImportOptions
from webcensus.errors import Refused


def import_(options: ImportOptions) -> int:
    """Read web archives, their indexes or other censuses, then build the warehouse and the report.

    It reads WARC, ARC, WACZ, WAT, WET, CDX, CDXJ and Common Crawl's Parquet index, or asks a CDX server.

    Run again, it goes on where it stopped. A file that the census already holds is not read again.

    Example: webcensus import 'crawls/*.warc.gz' --within gov.uk --from 2008 --to 2012-06
    """
    from webcensus.archives.filters import Filters
    from webcensus.cli.steps.archives import import_paths
    from webcensus.fields.definitions import read_fields
    from webcensus.store.census import real_census

    filters = Filters.given(options.within, options.from_, options.to, options.exclude)
    filters = replace(filters, reads_documents=not options.no_documents)
    census = real_census(options.census)
    if not options.no_build:
        read_fields(census.fields_file)  # a fault that would stop the build is told before the work
    if options.cdx_server:
        from webcensus.cli.steps.cdx_server import import_from_server

        return import_from_server(real_census(options.census), options, filters)
    if not options.paths:
        raise Refused("Give PATH: files, folders, patterns or census folders. Or name a --cdx-server.")
    return import_paths(census, options, filters)
