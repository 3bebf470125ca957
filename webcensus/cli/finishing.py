"""How a command that has gathered data ends."""

from webcensus.cli.terminal import tell
from webcensus.store.census import Census


def build_now(census: Census) -> None:
    from webcensus.cli.building import build_census, show_headlines  # slow to load

    build_census(census)
    show_headlines(census)


def build_later(census: Census) -> None:
    tell(f"Next: {census.command('build')}")
