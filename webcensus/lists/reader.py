"""The one reader of users' lists of URLs and hosts."""

import gc
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache

from webcensus.errors import Refused
from webcensus.lists.cells import is_comment, is_url, listed_url, quoted, redacted
from webcensus.lists.formats import tables_in
from webcensus.lists.layout import Layout, NoSuchColumn, layout_of
from webcensus.lists.source import bytes_of, name_of
from webcensus.lists.table import Cells, Table, cell_at
from webcensus.web.typed import TypedUrl


@dataclass(frozen=True, slots=True)
class Entry:
    typed: TypedUrl
    labels: dict[str, str]  # the other columns' non-empty cells by header; `column_N` without one
    line: int


@dataclass(frozen=True)
class Listing:
    entries: list[Entry]  # in file order, repeats kept
    problems: list[str]  # one for each line that was left out, with the reason


def read_list(path: str, column: str | None = None, *, label_columns: Collection[str] = ()) -> Listing:
    """Read the list at `path`, or on standard input for `-`. Raises Refused if it gives no entry.

    `column` is the URL column's header, in any case, or its number from 1. Without it the column
    is found by its content, among those whose header is not in `label_columns`.
    """
    with _collector_paused():
        return _listing(path, column, label_columns)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Entries form no cycles, yet the collector would walk millions of them again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _listing(path: str, column: str | None, label_columns: Collection[str]) -> Listing:
    name = name_of(path)
    tables = [table for table in tables_in(bytes_of(path), name, column) if table.rows or table.unreadable]
    if not tables:
        raise Refused(f"{name} is empty")
    listing = Listing([], [])
    for table, layout in zip(tables, _layouts(tables, column, label_columns), strict=True):
        if layout:
            _add_rows(listing, table, layout)
        elif len(tables) > 1 and any(is_url(cell) for _, cells in table.rows for cell in cells):
            lacks = f"no column {quoted(column)}; rename its URL column" if column else "no column that is mostly URLs"
            listing.problems.append(f"{table.name}: the whole sheet, as it has {lacks}")
    if not listing.entries:
        raise Refused(f"{name} holds no usable URL or host name{_cause(listing, tables[0], label_columns)}")
    return listing


def _layouts(tables: list[Table], column: str | None, label_columns: Collection[str]) -> list[Layout | None]:
    """Each table's layout; None for a sheet that is no list."""
    layouts: list[Layout | None] = []
    misses = []
    for table in tables:
        try:
            layouts.append(layout_of(table, column, label_columns))
        except NoSuchColumn as miss:
            layouts.append(None)
            misses.append(str(miss))
    if misses and not any(layouts):
        raise Refused(". ".join(misses))
    # A cover sheet that cites a source or two is not part of the list beside it.
    lists = [layout if layout and layout.is_list else None for layout in layouts]
    return lists if any(lists) else layouts


def _add_rows(listing: Listing, table: Table, layout: Layout) -> None:
    problems = list(table.unreadable)
    label_name = cache(lambda index: redacted(layout.name_of(index)))
    for line, cells in table.rows:
        cell = cell_at(cells, layout.url_column)
        if line == layout.header_line or is_comment((cell,) if table.keys else cells):
            continue
        if line < layout.header_line:
            if is_url(cell):
                problems.append((line, f"{quoted(cell)}: above the header, so taken for a title"))
            continue
        try:
            typed = _url_in(cells, cell, layout)
        except ValueError as reason:
            if cells != layout.header:  # files joined end to end repeat it
                problems.append((line, f"{quoted(cell or ', '.join(filter(None, cells)))}: {reason}"))
            continue
        labels = {
            label_name(index): redacted(label)
            for index, label in enumerate(cells)
            if label and index != layout.url_column
        }
        listing.entries.append(Entry(typed, labels, line))
    listing.problems.extend(f"{table.name} {table.unit} {line}: {text}" for line, text in sorted(problems))


def _url_in(cells: Cells, cell: str, layout: Layout) -> TypedUrl:
    if not cell:
        raise ValueError(f"no URL in column {layout.url_column + 1}")
    typed = listed_url(cell)
    if layout.header and any(cells[layout.width :]) and not typed.url.endswith("/"):
        raise ValueError("more cells than the header has, so the URL may be cut; put it in double quotes")
    return typed


def _cause(listing: Listing, table: Table, label_columns: Collection[str]) -> str:
    if listing.problems:
        return f" ({listing.problems[0]})"
    beyond_labels = f" outside the columns for labels ({', '.join(label_columns)})" if label_columns else ""
    start = ", ".join(filter(None, table.rows[0][1])) if table.rows else ""
    has_paths = any(cell.startswith("/") for _, cells in table.rows[:20] for cell in cells)
    advice = ". If these are paths, put the site in front of each, as in https://a.example/about" * has_paths
    advice += ". Only the text of cells is read, not where their hyperlinks lead" * table.may_hide_links
    return f"{beyond_labels}; it starts with {quoted(start)}{advice}"
