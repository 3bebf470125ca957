"""Which tables, columns and rows an export takes: `--table`, `--site`, `--period`, `--by` and `--no-text`."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches

import duckdb

from webcensus.errors import Refused
from webcensus.report.options import ExportOptions
from webcensus.store.sql import identifier, literal
from webcensus.web.typed import typed_url
from webcensus.web.urls import host_of

# A row belongs where it is found, as a link does to the page that holds it. The first of these that a table has says.
_SITE_COLUMNS = ("site", "source_site")
_URL_COLUMNS = ("found_on", "source_url", "page_url", "url")
_BEHIND_A_VIEW = "stored_versions"  # `page_versions` has all its rows and texts
_SHOWN = 12


@dataclass(frozen=True)
class Table:
    name: str
    columns: dict[str, str]  # their types
    rows: str = ""  # a query

    @property
    def _url(self) -> str | None:
        names = [f"rows.{name}" for name in _URL_COLUMNS if name in self.columns]
        return f"coalesce({', '.join(names)})" if names else None

    @property
    def _site_column(self) -> str | None:
        return next((f"rows.{name}" for name in _SITE_COLUMNS if name in self.columns), None)

    @property
    def _site_lookup(self) -> tuple[str, str, str] | None:
        """What to look up, in which table, and by which of its columns."""
        if "host" in self.columns:
            return "rows.host", "hosts", "host"
        return (self._url, "urls", "url") if self._url else None

    @property
    def site(self) -> str | None:
        """The site of one of its `rows`, in SQL. None if they are about the whole census."""
        if self._site_column:
            return self._site_column
        if not (found := self._site_lookup):
            return None
        value, table, key = found
        return f"(select {table}.site from {table} where {table}.{key} = {value})"

    def is_of(self, sites: list[str]) -> str:
        """As a test of `site`, but without a join of all its rows to all URLs."""
        if self._site_column or not self._site_lookup:
            return f"{self.site} in {_listed(sites)}"
        value, table, key = self._site_lookup
        return f"{value} in (select {key} from {table} where site in {_listed(sites)})"

    @property
    def host(self) -> str:
        if "host" in self.columns:
            return "rows.host"
        return f"(select urls.host from urls where urls.url = {self._url})" if self._url else "null"


def selected_tables(warehouse: duckdb.DuckDBPyConnection, options: ExportOptions) -> list[Table]:
    """A table that cannot be cut as asked is left out, or refused if it was named."""
    names = [name for (name,) in warehouse.execute("show tables").fetchall()]
    names = [one_of(names, name, "table") for name in options.table] or [
        name for name in names if name != _BEHIND_A_VIEW
    ]
    sites = [site for text in options.site for site in _sites_meant(warehouse, text)]
    periods = [period_meant(warehouse, text) for text in options.period]
    tables = []
    for name in dict.fromkeys(names):
        columns = {name: kind for name, kind, *_ in warehouse.execute(f"describe {identifier(name)}").fetchall()}
        if options.no_text:
            columns.pop("text", None)
        table, lacked = Table(name, columns), None
        if (sites or options.by) and not table.site:
            lacked = "site"
        elif periods and "period" not in columns:
            lacked = "period"
        if lacked and options.table:
            raise Refused(f"The rows of {name} have no {lacked} to choose them by.")
        if not lacked:
            tests = [table.is_of(sites)] if sites else []
            tests += [f"period in {_listed(periods)}"] if periods else []
            rows = f"select {', '.join(map(identifier, columns))} from {identifier(name)} as rows"
            tables.append(Table(name, columns, f"{rows} where {' and '.join(tests)}" if tests else rows))
    return tables


def period_meant(warehouse: duckdb.DuckDBPyConnection, text: str) -> str:
    periods = warehouse.execute("select period from periods order by period_number").fetchall()
    return one_of([period for (period,) in periods], text, "period")


def one_of(names: Collection[str], text: str, noun: str) -> str:
    """In any letter case."""
    if text in names:
        return text
    folded = {name.casefold(): name for name in names}
    if name := folded.get(text.strip().casefold()):
        return name
    near = [folded[each] for each in get_close_matches(text.casefold(), folded, 3)] or list(names)[:_SHOWN]
    raise Refused(f"There is no {noun} '{text}'." + f" Try {', '.join(near)}." * bool(near))


def _sites_meant(warehouse: duckdb.DuckDBPyConnection, text: str) -> list[str]:
    def found(query: str, value: str) -> list[str]:
        return [site for (site,) in warehouse.execute(query, [value]).fetchall()]

    sites = found("select site from sites where lower(site) = lower(trim(?))", text)
    with suppress(ValueError):
        url = typed_url(text).url
        sites = sites or found("select site from urls where url = ?", url)
        sites = sites or found("select site from hosts where host in ($1, 'www.' || $1)", host_of(url))
    return sites or [one_of(found("select site from sites where is_in_scope and site != ?", text), text, "site")]


def _listed(values: Iterable[str]) -> str:
    return f"({', '.join(map(literal, values))})"
