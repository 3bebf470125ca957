from dataclasses import replace

from webcensus.archives.options import ImportOptions


def import_(options: ImportOptions) -> int:
    """Read WARC, ARC, WACZ, CDX or CDXJ files, or other censuses, then build the warehouse and the report.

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
    return import_paths(census, options, filters)
