"""The latest round of rot checks, on the terminal."""

from webcensus.cli.steps.warehouse import build_census, show_paths
from webcensus.cli.terminal import show, show_table
from webcensus.formatting import figure
from webcensus.rot.report import half_life_words, latest_rounds, with_interval
from webcensus.store.census import Census
from webcensus.store.publish import open_published

_COUNTS = ("checks", "alive", "dead", "blocked", "unknown")


def build_and_show(census: Census) -> None:
    build_census(census)
    with open_published(census) as warehouse:
        latest = next(latest_rounds(warehouse, with_offline=True))
    show(f"{latest.title}, round {latest.total['round']}\n")
    heading = ("Year", "URLs", "Alive", "Dead", "Blocked", "Unknown", "Dead, of alive or dead (95% interval)")
    rows = [
        (str(row["year"] or "no date"), *(figure(row[name]) for name in _COUNTS), with_interval(row, "dead"))
        for row in latest.years
    ]
    show_table([heading, *rows])
    for row in latest.half_lives:
        if row["kind"] == "all":
            show(f"\nHalf-life: {half_life_words(row)}.")
    if latest.dead:
        show("The report lists the dead URLs, and the table rot_checks holds every verdict.")
    show_paths(census)
