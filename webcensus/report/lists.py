"""The list behind a count. The server filters it in SQL. Offline, its page holds the rows and list.js filters them."""

import re
from collections.abc import Mapping
from typing import Any

from duckdb import DuckDBPyConnection

from webcensus.formatting import FORMULA
from webcensus.report.cells import words_for
from webcensus.report.frame import Frame
from webcensus.report_parts import RowList
from webcensus.store.sql import identifier, literal, records
from webcensus.web.urls import absolute_url, host_of

MOST_OFFLINE_ROWS = 20_000
A_PAGE = 100
_MOST_CHOICES = 500
_NUMBERS = ("INT", "DOUBLE", "FLOAT", "DECIMAL")
_RANGE = re.compile(r"^([0-9]{0,18}(?:\.[0-9]{1,18})?)\.\.([0-9]{0,18}(?:\.[0-9]{1,18})?)$")
_FOLDED = "replace(lower({}), 'ς', 'σ')"  # Greek has two small sigmas


class Listed:
    def __init__(self, warehouse: DuckDBPyConnection, rows: RowList) -> None:
        self._warehouse, self._list = warehouse, rows
        self.types: dict[str, str] = {name: kind for name, kind, *_ in self._ask(f"describe {rows.query}")}

    def offline_page(self, frame: Frame) -> str:
        outline = self._outline()
        query, whole_sites = self._held(outline["total"])
        names = ", ".join(f"{identifier(name)}::varchar as {identifier(f'{name} as text')}" for name in self.types)
        held = self._warehouse.sql(f"select *, {names} from ({query}) order by {self._list.order}").to_arrow_table()
        texts = {name: held[f"{name} as text"].to_pylist() for name in self.types}
        for column, shown in zip(self._list.columns, outline["columns"], strict=True):
            if column.names or column.kind != "count":
                pairs = dict(zip(texts[column.name], held[column.name].to_pylist(), strict=True))
                pairs.pop(None, None)
                shown["words"] = {text: words for text in pairs if (words := words_for(column, pairs[text])) != text}
        offline = {"cells": texts, "whole_sites": whole_sites, "formula": FORMULA}
        first = held.slice(0, A_PAGE).to_pylist()
        return self._page(frame, outline | offline | {"held": len(held)}, first, outline["total"])

    def served_page(self, frame: Frame, asked: Mapping[str, str], page: int) -> str:
        query = self.matching(asked)
        [(matches,)] = self._ask(f"select count(*) from ({self._filtered(asked)})")
        rows = list(records(self._warehouse, f"{query} limit {A_PAGE} offset {(page - 1) * A_PAGE}"))
        return self._page(frame, self._outline(), rows, matches)

    def matching(self, asked: Mapping[str, str]) -> str:
        """The query for the rows that an address asks for, in its order."""
        by, first = asked.get("sort", ""), ""
        if by.removeprefix("-") in self.types:
            first = f"{identifier(by.removeprefix('-'))} {'desc' if by[0] == '-' else 'asc'} nulls last, "
        return f"{self._filtered(asked)} order by {first}{self._list.order}"

    def _filtered(self, asked: Mapping[str, str]) -> str:
        conditions = [self._condition(name, value) for name, value in asked.items() if name in self.types]
        return f"from ({self._list.query}) where {' and '.join([*conditions, self._holding(asked.get('q', ''))])}"

    def _condition(self, name: str, value: str) -> str:
        if self._is_number(name) and (span := _RANGE.fullmatch(value)):
            return f"{identifier(name)} between {span[1] or 0} and {span[2] or '1e300'}"
        return f"coalesce({identifier(name)}::varchar, '') = {literal(value)}"

    def _holding(self, text: str) -> str:
        """Every word is in some text of the row. A list that has `hosts` also takes a host or a URL."""
        texts = ", ".join(identifier(name) for name, kind in self.types.items() if kind == "VARCHAR")
        row = _FOLDED.format(f"concat_ws(' ', {texts})")
        words = [f"contains({row}, {_FOLDED.format(literal(word))})" for word in text.split()[:20]]
        found = " and ".join(words) or "true"
        if "hosts" in self.types and (host := _host_in(text.strip())):
            found += f" or list_has_any(string_split(hosts, ' '), [{literal(host)}, {literal(f'www.{host}')}])"
            found += f" or ends_with({literal(f'.{host}')}, '.' || site)"
        return f"({found})"

    def _is_number(self, name: str) -> bool:
        return any(word in self.types[name] for word in _NUMBERS)

    def _outline(self) -> dict[str, Any]:
        """What the page needs whichever rows it shows."""
        shown = self._list.columns
        counts = ", ".join(f"count({identifier(column.name)})" for column in shown)
        [(total, *filled)] = self._ask(f"select count(*), {counts} from ({self._list.query})")
        return {
            "name": self._list.name,
            "total": total,
            "a_page": A_PAGE,
            "range": _RANGE.pattern,
            "types": {
                name: "number" if self._is_number(name) else "text" if "VARCHAR" in kind else "other"
                for name, kind in self.types.items()
            },
            "columns": [
                column._asdict()
                | {"names": {str(value): words for value, words in column.names.items()}, "is_empty": not count}
                for column, count in zip(shown, filled, strict=True)
            ],
            "choices": {name: self._choices(name) for name in self._list.choices} if total else {},
        }

    def _choices(self, name: str) -> list[str]:
        values = f"select {identifier(name)}::varchar as value from ({self._list.query})"
        commonest = f"from ({values}) where value != '' group by value order by count(*) desc, value"
        return sorted(value for (value,) in self._ask(f"select value {commonest} limit {_MOST_CHOICES}"))

    def _held(self, total: int) -> tuple[str, list[str]]:
        """The rows that fit an offline report, and the sites that keep all theirs if some are left out.

        Most of the room goes to the shortest lists, so that one huge site does not cut every owner's list.
        """
        rows = f"from ({self._list.query})"
        if total <= MOST_OFFLINE_ROWS:
            return rows, []
        if "site" not in self.types:
            return f"{rows} order by {self._list.order} limit {MOST_OFFLINE_ROWS}", []
        sizes = self._ask(
            f"select site, count(*) as size {rows} where site is not null group by site"
            f" qualify sum(size) over (order by size, site) <= {MOST_OFFLINE_ROWS * 3 // 4}"
        )
        is_whole = (
            f"coalesce(site in (select unnest([{', '.join(literal(site) for site, _ in sizes)}]::text[])), false)"
        )
        room = MOST_OFFLINE_ROWS - sum(size for _, size in sizes)
        rest = f"{rows} where not {is_whole} order by {self._list.order} limit {room}"
        return f"{rows} where {is_whole} union all ({rest})", sorted(site for site, _ in sizes)

    def _page(self, frame: Frame, outline: dict[str, Any], rows: list[Any], matches: int) -> str:
        shown: dict[str, Any] = {"list": self._list, "outline": outline | {"matches": matches}, "rows": rows}
        return frame.page("list.html", self._list.page, script="list", **shown)

    def _ask(self, query: str) -> list[Any]:
        return self._warehouse.execute(query).fetchall()


def _host_in(text: str) -> str | None:
    url = absolute_url(text if "://" in text else f"http://{text}") if text and " " not in text else None
    return host_of(url).removeprefix("www.") if url else None
