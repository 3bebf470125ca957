from webcensus.report.options import ExportOptions


def export(options: ExportOptions) -> None:
    """Write the published tables as files or into PostgreSQL, or the census in another field's format.

    Example: webcensus export --table findings --by owner --to to-mend
    """
    from webcensus.cli.terminal import show, step
    from webcensus.report.exports.formats import exporter_for
    from webcensus.store.census import Census

    census, write = Census(options.census), exporter_for(options)
    census.keep_private()
    with step("Exporting"):
        written = write(census, options)
    show(written)
