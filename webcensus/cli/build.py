from webcensus.store.options import BuildOptions


def build(options: BuildOptions) -> None:
    """Check the landed data, build and test the warehouse, publish it, index it and write the report.

    It needs no network. A failed build leaves the last good warehouse in place.

    Example: webcensus build --site-rule 1996
    """
    from webcensus.cli.steps.finishing import check_stock, finish
    from webcensus.store.census import Census

    census = Census(options.census)
    with census.held_for("build"):
        census.save(census.options().updated(options))
        if options.accept_loss:
            check_stock(census, accepts_loss=True)
        finish(census, no_build=False, skip=options.skip)
