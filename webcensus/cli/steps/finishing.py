"""How a command that has gathered data ends."""

from webcensus.cli.terminal import tell
from webcensus.store.census import Census


def build_now(census: Census) -> None:
    from webcensus.cli.steps.warehouse import build_census, show_headlines  # slow to load

    build_census(census)
    show_headlines(census)


def build_later(census: Census) -> None:
    tell(f"Next: {census.command('build')}")


def build_and_show_estimates(census: Census) -> None:
    """The caller holds the census, and its last run made estimates."""
    from webcensus.cli.steps.warehouse import build_census, show_latest_estimates, show_paths  # slow to load

    build_census(census)
    show_latest_estimates(census)
    show_paths(census)
