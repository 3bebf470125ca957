"""What a feature declares in order to appear in the report. Every query reads the published tables."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from duckdb import DuckDBPyConnection

PageName = Literal[
    "index", "mend", "changes", "history", "coverage", "content", "technology", "rot", "studies", "methods"
]
Kind = Literal["text", "url", "site", "date", "code", "count", "share", "bytes", "mean", "rank"]

# A subquery of `site` and `owner`. The first of these labels that a site has names its owner.
_OWNER_LABELS = ["owner", "agency", "organisation", "organization", "department", "unit"]
OWNERS = f"""(
    select site, arg_min(value, (list_position({_OWNER_LABELS}, lower(label)), value)) as owner
    from site_labels where list_contains({_OWNER_LABELS}, lower(label)) group by site
)"""


class Column(NamedTuple):
    """One column of a table. A template may give the same values as a tuple."""

    heading: str
    name: str
    kind: Kind = "text"  # a `code` is a number that is no amount, such as a status or a year
    leads_to: str = ""  # a list, and filters that are filled from the row: "pages?site={site}"
    names: Mapping[Any, str] = {}  # plain words for its values


@dataclass(frozen=True)
class Section:
    """Left out if its template gives nothing. A page that has no section is left out too."""

    page: PageName
    name: str  # its anchor
    title: str
    template: str
    # The template's variables. SQL gives a list of rows, and a function whatever it likes.
    queries: Mapping[str, str | Callable[[DuckDBPyConnection], Any]] = field(default_factory=dict)


@dataclass(frozen=True)
class RowList:
    """The rows behind a count, at `NAME.html`. Each column of the query is a filter, and is in the CSV."""

    name: str
    title: str
    page: PageName | Literal["sites"]  # where the navigation shows the reader to be
    table: str  # the table to export for more rows than an offline report holds
    query: str
    order: str
    columns: Sequence[Column]  # those that are shown, unless they are empty
    choices: Sequence[str] = ()  # columns with few values, which get a menu
    note: str = ""


@dataclass(frozen=True)
class SiteRows:
    """A query with a column `site`. It runs once for all sites, and each gets its first rows.

    Each row gains `all_rows`, the number of rows that its site has.
    """

    query: str
    order: str = "site"
    most: int = 10


@dataclass(frozen=True)
class SitePart:
    """Its template also gets `site`, a row of `sites`, and is left out if it gives nothing."""

    name: str  # its anchor
    title: str
    template: str
    queries: Mapping[str, SiteRows] = field(default_factory=dict)


class Caution(NamedTuple):
    """A reason to distrust the figures, for the first screen."""

    lead: str
    text: str
    href: str = ""


@dataclass(frozen=True)
class Report:
    """All that one feature adds."""

    sections: Sequence[Section] = ()
    lists: Sequence[RowList] = ()
    site_parts: Sequence[SitePart] = ()
    cautions: Sequence[Callable[[DuckDBPyConnection], Iterable[Caution]]] = ()
    styles: Sequence[str] = ()  # style sheets among its templates
    names: Mapping[str, Any] = field(default_factory=dict)  # functions and words that its templates use
