"""`build --select`: try one of the user's own models, and show its first rows."""

from webcensus.cli.terminal import printable, show, step, tell
from webcensus.errors import Refused
from webcensus.formatting import counted
from webcensus.options import flag_name
from webcensus.store.census import Census
from webcensus.store.options import BuildOptions
from webcensus.store.trial import tried

_ROWS, _CELL_LENGTH = 20, 70


def try_model(census: Census, options: BuildOptions) -> None:
    if others := sorted(options.model_fields_set - {"select", "census"}):
        raise Refused(f"--select changes nothing, so {flag_name(others[0])} cannot go with it.")
    if not census.exists:
        raise census.missing()
    with (
        census.held_for("build --select"),
        step("Trying the model"),
        tried(census, options.select or "", _on_slow) as rows,
    ):
        header, [(count,)] = rows.columns, rows.count("*").fetchall()
        first = rows.limit(_ROWS).select(f"left(columns(*)::varchar, {_CELL_LENGTH + 1})").fetchall()
    table = [list(map(_cell, row)) for row in (header, *first)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for row in table:
        show("  ".join(map(str.ljust, row, widths)).rstrip())
    shown = f"The first {_ROWS} of " * (count > _ROWS) + counted(count, "row")
    tell(f"{shown}. Nothing was published; `{census.command('build')}` does that.")


def _on_slow(name: str) -> None:
    tell(f"It reads {name}, which is not in the published warehouse. Building that takes longer.")


def _cell(value: str | None) -> str:
    text = "NULL" if value is None else printable(" ".join(value.split()))
    return text if len(text) <= _CELL_LENGTH else text[: _CELL_LENGTH - 1] + "…"
