from webcensus.estimate.lists.options import EstimateOptions


def estimate(options: EstimateOptions) -> int:
    """Estimate how much two or more lists miss, from how they overlap.

    It needs no network. Unless one list is a uniform sample, the result is likely a lower bound.

    Example: webcensus estimate analytics.csv inventory.xlsx my-census --within gov.uk
    """
    from webcensus.archives.listing import pages_in
    from webcensus.cli.steps.estimates import tell_problems
    from webcensus.cli.steps.finishing import finish, show_latest_estimates
    from webcensus.cli.terminal import DONE_IN_PART, messages, step
    from webcensus.estimate.lists.comparison import comparison_of
    from webcensus.store.census import real_census

    census = real_census(options.census)
    with messages.status("Reading the lists"):  # shows only on a terminal
        comparison = comparison_of(options, pages_in)
    with census.held_for("estimate"):
        with step("Landing the lists"):
            comparison.land_in(census)
        tell_problems(census, comparison.problems)
        finish(census, show_latest_estimates, no_build=options.no_build)
    return DONE_IN_PART if comparison.problems else 0
