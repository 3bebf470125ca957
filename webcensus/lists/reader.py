"""The one reader of users' lists of URLs and hosts."""

import gc
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import cache
from statistics import mode

from webcensus.errors import Refused
from webcensus.lists.cells import PADDING, is_url, listed_url, quoted, redacted
from webcensus.lists.formats import tables_in
from webcensus.lists.layout import Layout
from webcensus.lists.source import name_of
from webcensus.lists.table import Cells, Table, cell_at
from webcensus.web.typed import TypedUrl

Respell = Callable[[Cells], Cells]


@dataclass(slots=True)
class Entry:
    typed: TypedUrl
    labels: dict[str, str]  # the other columns' non-empty cells by header; `column_N` without one
    line: int


@dataclass(frozen=True)
class Listing:
    entries: list[Entry]  # in file order, repeats kept
    problems: list[str]  # one for each line that was left out, with the reason


def read_list(
    path: str, column: str | None = None, *, label_columns: Collection[str] = (), respell: Respell | None = None
) -> Listing:
    """Read the list at `path`, or on standard input for `-`. Raises Refused if it gives no entry.

    `column` is the URL column's header, in any case, or its number from 1. Without it the column is found by
    its content, and one of `label_columns` (in lower case) only as a last resort. `respell` rewrites each row first.
    """
    was_collecting = gc.isenabled()
    gc.disable()  # entries form no cycles, yet the collector would walk millions of them again and again
    try:
        tables = tables_in(path, column)
        if respell:
            tables = [replace(each, rows=[(line, respell(cells)) for line, cells in each.rows]) for each in tables]
        return _listing(name_of(path), [Layout(table, column, label_columns) for table in tables], column)
    finally:
        if was_collecting:
            gc.enable()


def _listing(name: str, layouts: list[Layout], column: str | None) -> Listing:
    if not layouts:
        raise Refused(f"{name} is empty")
    if column is not None and all(layout.url_column is None for layout in layouts):
        choices = "; ".join(layout.described(layout.columns) for layout in layouts)
        raise Refused(f"{name} has no column {quoted(column)}; --column takes one of: {choices}")
    listing = Listing([], [])
    # A cover sheet that cites a source or two is not part of the list beside it.
    lists = [layout for layout in layouts if layout.is_list] or layouts
    for layout in layouts:
        if layout in lists and layout.url_column is not None:
            _add_rows(listing, layout, layout.url_column)
        elif layout.urls:
            lacks = f"no column {quoted(column)}; rename its URL column" if column else "no column that is mostly URLs"
            listing.problems.append(f"{layout.table.name}: the whole sheet, as it has {lacks}")
    if not listing.entries:
        cause = f" ({listing.problems[0]})" if listing.problems else _advice(layouts[0].table)
        raise Refused(f"{name} holds no usable URL or host name{cause}")
    return listing


def _add_rows(listing: Listing, layout: Layout, url_column: int) -> None:
    table, width = layout.table, max(len(layout.header), mode(map(len, layout.sample or [()])))
    label_name = cache(lambda index: redacted(layout.name_of(index)))
    for line, cells in table.uncommented:
        cell = cell_at(cells, url_column)
        # Files joined end to end repeat their header.
        if line == layout.header_line or cells == layout.header or (line < layout.header_line and not is_url(cell)):
            continue
        for text in cell.split("\n"):
            try:
                if line < layout.header_line:
                    raise ValueError("above the header, so taken for a title")
                if not cell:
                    raise ValueError(f"no URL in column {url_column + 1}")
                typed = listed_url(text.strip(PADDING))
                if layout.header and any(cells[width:]) and not typed.url.endswith("/"):
                    raise ValueError("more cells than the header has, so the URL may be cut; put it in double quotes")
            except ValueError as reason:
                shown = quoted(text or ", ".join(filter(None, cells)))
                listing.problems.append(f"{table.name} {table.unit} {line}: {shown}: {reason}")
            else:
                labels = {}
                for index, label in enumerate(cells) if cells[1:] else ():
                    if label and index != url_column:
                        labels[label_name(index)] = redacted(label)
                listing.entries.append(Entry(typed, labels, line))


def _advice(table: Table) -> str:
    advice = f"; it starts with {quoted(', '.join(filter(None, table.rows[0][1])))}"
    if any(cell.startswith("/") for _, cells in table.rows[:20] for cell in cells):
        return f"{advice}. If these are paths, put the site in front of each, as in https://a.example/about"
    return advice + ". Only the text of cells is read, not where their hyperlinks lead" * (table.unit == "row")
