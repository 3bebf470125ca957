"""How a value is shown in a table, and where it leads."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from urllib.parse import quote, urlencode

from markupsafe import Markup, escape

from webcensus.formatting import NOT_OBSERVED, figure
from webcensus.report_parts import Column
from webcensus.web.urls import is_fetchable

AMOUNTS = ("count", "share", "bytes", "mean", "rank")
_LONGEST = 200


def list_url(name: str, /, **filters: object) -> str:
    asked = urlencode({column: _as_filter(value) for column, value in filters.items()})
    return f"{name}.html{'?' * bool(asked)}{asked}"


def site_url(site: str) -> str:
    return list_url("site", name=site)


def filled_url(leads_to: str, row: Mapping[str, Any]) -> str:
    """`pages?site={site}` as the address of that list, for one row."""
    name, _, filters = leads_to.partition("?")
    filters = re.sub(r"\{(\w+)\}", lambda field: quote(_as_filter(row[field[1]]), safe=""), filters)
    return f"{name}.html{'?' * bool(filters)}{filters}"


def _as_filter(value: object) -> str:
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def words_for(column: Column, value: Any) -> str:
    if value is None:
        return NOT_OBSERVED
    if value in column.names:
        return column.names[value]
    if column.kind in AMOUNTS:
        return figure(value, column.kind)
    if isinstance(value, bool):
        return "yes" if value else "no"
    text = str(value)[: len("1996-05-06")] if column.kind == "date" else str(value)
    return text if len(text) <= _LONGEST else text[:_LONGEST] + "…"


def filled_columns(rows: Sequence[Any], columns: Iterable[Any]) -> list[Column]:
    declared = (Column(*column) for column in columns)
    return [column for column in declared if any(_value(row, column) is not None for row in rows)]


def table_rows(rows: Iterable[Any], columns: Sequence[Column]) -> Markup:
    return Markup("".join(f"<tr>{''.join(cell(column, row) for column in columns)}</tr>\n" for row in rows))


def _value(row: Any, column: Column) -> Any:
    return row[column.name] if isinstance(row, dict) else getattr(row, column.name)


def cell(column: Column, row: Any) -> Markup:
    """`cellOf` in list.js draws the same for rows that are chosen in the browser."""
    value, href = _value(row, column), ""
    if value and column.leads_to:
        href = filled_url(column.leads_to, row)
    elif value and column.kind == "site":
        href = site_url(value)
    elif value and column.kind == "url" and is_fetchable(value):
        href = value
    words = words_for(column, value)
    shown = f'<a href="{escape(href)}">{escape(words)}</a>' if href else escape(words)
    if column.kind in AMOUNTS:
        return Markup(f'<td class="n" data-value="{escape(_as_filter(value))}">{shown}</td>')
    return Markup(f'<td class="{column.kind}">{shown}</td>')
