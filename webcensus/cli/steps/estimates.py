"""Estimates on the terminal."""

import textwrap

from webcensus.cli.terminal import show, show_table, tell
from webcensus.estimate.report import EstimatedRun
from webcensus.formatting import figure
from webcensus.store.census import Census
from webcensus.store.files import write_text
from webcensus.store.sql import Row

_WIDTH = 100
_SHOWN_PROBLEMS = 20
_SHOWN_DOMAINS = 8


def tell_problems(census: Census, problems: list[str]) -> None:
    for problem in problems[:_SHOWN_PROBLEMS]:
        tell(f"Left out: {problem}")
    if problems[_SHOWN_PROBLEMS:]:
        write_text(census.logs / "left-out.txt", "\n".join(problems) + "\n")
        tell(f"Left out: {len(problems):,} lines in all; see {census.shown / 'logs/left-out.txt'}.")


def show_run(run: EstimatedRun) -> None:
    _show_text(run.method)
    _show_text(run.answer)
    if given := [row for row in run.estimates if row["standing"] != "withheld"]:
        show()
        show_table([("", "Estimate", "95% interval", "Seen", "Rests on", ""), *map(_line, given)])
    for labels, caveat in run.caveats:
        _show_text(caveat if len(run.caveats) == 1 else f"{labels}: {caveat}")
    if run.lists:
        show()
        show_table(_lists(run.lists))
    if run.kind == "walk":
        show()
        show_table((f"Check: {row['label']}", row["value"]) for row in run.checks)
    for quantity, heading in (("domain_share", "Domain"), ("third_party_share", "Third party")):
        if shares := [row for row in run.details_of(quantities=(quantity,)) if row["estimate"] is not None]:
            show()
            show_table([(heading, "Share", "95% interval"), *(_line(row)[:3] for row in shares[:_SHOWN_DOMAINS])])


def _line(row: Row) -> tuple[str, ...]:
    estimate, seen = (figure(row[name], row["unit"]) for name in ("estimate", "observed"))
    standing = "lower bound" * (row.get("standing") == "lower_bound")
    return row["label"], estimate, row["interval"], seen, figure(row["sample_size"]), standing


def _lists(lists: list[Row]) -> list[list[str]]:
    columns = [
        ("Entries", "entries", "count"),
        ("Outside --within", "dropped_by_within", "count"),
        ("Not Lycos", "dropped_by_lycos", "count"),
        ("Counted", "items", "count"),
        ("It alone adds", "items_alone", "count"),
        ("Coverage", "coverage", "share"),
    ]
    shown = [column for column in columns if any(row[column[1]] for row in lists)]
    rows = [
        [row["list"] + " (uniform)" * row["is_uniform"], *(figure(row[name], unit) for _, name, unit in shown)]
        for row in lists
    ]
    return [["List", *(heading for heading, _, _ in shown)], *rows]


def _show_text(text: str) -> None:
    show("\n" + textwrap.fill(text, _WIDTH, break_on_hyphens=False, break_long_words=False))
