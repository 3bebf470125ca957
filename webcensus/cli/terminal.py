"""Everything that reaches the terminal comes through here, so that text from the web stays text."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TaskProgressColumn, TimeRemainingColumn

from webcensus.errors import CensusError

DONE_IN_PART = 3
LOG_SECONDS = 10

messages = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)


def printable(text: str) -> str:
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def tell(message: str) -> None:
    """Progress, warnings and errors, on standard error."""
    messages.print(printable(message))


def show(text: str = "") -> None:
    """Results, on standard output."""
    print(
        printable(text).encode(sys.stdout.encoding, "backslashreplace").decode(sys.stdout.encoding),
        flush=True,
    )


def show_paths(census: Path) -> None:
    show(f"\nReport:    {census / 'report/index.html'}\nWarehouse: {census / 'census.duckdb'}")


def show_table(rows: Iterable[Sequence[str]]) -> None:
    """The first column to the left, the others to the right."""
    table = list(rows)
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for first, *rest in table:
        cells = [cell.rjust(width) for cell, width in zip(rest, widths[1:], strict=True)]
        show("  ".join([first.ljust(widths[0]), *cells]).rstrip())


@contextmanager
def step(doing: str) -> Iterator[None]:
    if messages.is_terminal:
        with messages.status(doing):
            yield
    else:
        tell(f"{doing}...")
        yield


@contextmanager
def byte_progress(total: int) -> Iterator[Callable[[int], None]]:
    """Yields a function to tell of bytes done: a bar on a terminal, a line every ten seconds in a log."""
    columns = BarColumn(), TaskProgressColumn(), DownloadColumn(), TimeRemainingColumn()
    with Progress(*columns, console=messages, transient=True, disable=not messages.is_terminal) as bar:
        task, told_at = bar.add_task("", total=total), time.monotonic()

        def advance(size: int) -> None:
            nonlocal told_at
            bar.advance(task, size)
            if not messages.is_terminal and time.monotonic() > told_at + LOG_SECONDS:
                told_at = time.monotonic()
                tell(f"{bar.tasks[0].percentage:.0f}% of {total / 1e6:,.0f} MB")

        yield advance


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except CensusError as error:
        tell(f"webcensus: {error}")
        sys.exit(error.status)
    except OSError as error:
        tell(f"webcensus: {error}")
        sys.exit(1)
