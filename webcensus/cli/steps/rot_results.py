"""The latest round of rot checks, on the terminal."""

from duckdb import DuckDBPyConnection

from webcensus.cli.terminal import show, show_table
from webcensus.formatting import figure
from webcensus.rot.report import half_life_words, latest_rounds, with_interval

_COUNTS = ("checks", "alive", "dead", "blocked", "unknown")


def show_rot(warehouse: DuckDBPyConnection) -> None:
    latest = next(latest_rounds(warehouse, with_offline=True))
    show(f"{latest.title}, round {latest.total['round']}\n")
    heading = ("Year", "URLs", "Alive", "Dead", "Blocked", "Unknown", "Dead, of alive or dead (95% interval)")
    rows = [
        (str(row["year"] or "no date"), *(figure(row[name]) for name in _COUNTS), with_interval(row, "dead"))
        for row in latest.years
    ]
    show_table([heading, *rows])
    if rows[1:]:
        show("A URL that was drawn for several years is checked once, and counts for each.")
    for row in latest.half_lives:
        if row["kind"] == "all":
            show(f"\nHalf-life: {half_life_words(row)}.")
    if latest.dead:
        show("The report lists the dead URLs, and the table rot_checks holds every verdict.")
