from webcensus.store.options import BuildOptions


def build(options: BuildOptions) -> None:
    """Check the landed data, build and test the warehouse, publish it, index it and write the report.

    It needs no network. A failed build leaves the last good warehouse in place. With --select it only tries one of the
    models in the census's models/ folder, against the published warehouse.

    Example: webcensus build --site-rule 1996
    """
    from webcensus.cli.steps.finishing import check_stock, finish
    from webcensus.store.census import Census

    census = Census(options.census)
    if options.select is not None:
        from webcensus.cli.steps.trial import try_model

        try_model(census, options)
        return
    if not census.exists and not census.parts("runs"):
        raise census.missing()
    with census.held_for("build"):
        census.save(census.options().updated(options))
        if options.accept_loss:
            check_stock(census, accepts_loss=True)
        finish(census, no_build=False, skip=options.skip)
