"""Everything that reaches the terminal comes through here, so that text from the web stays text."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from rich.console import Console

from webcensus.errors import CensusError

DONE_IN_PART = 3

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
def plain_errors() -> Iterator[None]:
    try:
        yield
    except CensusError as error:
        tell(f"webcensus: {error}")
        sys.exit(error.status)
    except OSError as error:
        tell(f"webcensus: {error}")
        sys.exit(1)
