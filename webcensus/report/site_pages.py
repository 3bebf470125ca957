"""A site's page, from the parts that the features declare."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from duckdb import DuckDBPyConnection
from markupsafe import Markup

from webcensus.report.contents import SITE_PARTS
from webcensus.report.frame import Frame, templates
from webcensus.report_parts import SiteRows
from webcensus.store.sql import Row, records

MOST_OFFLINE_SITES = 1_000
_FIRST_SITES = "from sites order by is_in_scope desc, pages desc nulls last, in_sites desc nulls last, site limit ?"
_ROWS = """
    select *, count(*) over (partition by site) as all_rows from ({query}) where {is_wanted}
    qualify row_number() over (partition by site order by {order}) <= {most} order by {order}
"""


def offline_site_pages(warehouse: DuckDBPyConnection, frame: Frame, shared: Mapping[str, Any]) -> str:
    """One file holds them all, and shows the one that its address names."""
    sites = list(records(warehouse, _FIRST_SITES, MOST_OFFLINE_SITES))
    bodies = _bodies(warehouse, frame, sites, shared)
    names = [site["site"] for site in sites]
    return frame.page("sites_offline.html", "sites", script="site", bodies=bodies, names=names, most=MOST_OFFLINE_SITES)


def served_site_page(warehouse: DuckDBPyConnection, frame: Frame, name: str, shared: Mapping[str, Any]) -> str | None:
    sites = list(records(warehouse, "from sites where site = ?", name))
    if not sites and not warehouse.execute("select 1 from pages where site = ? limit 1", [name]).fetchall():
        return None
    body = "".join(_bodies(warehouse, frame, sites, {**shared, "is_served": True}))
    return frame.page("site_served.html", "sites", base="/", name=name, body=Markup(body))


def _bodies(warehouse: DuckDBPyConnection, frame: Frame, sites: list[Row], shared: Mapping[str, Any]) -> list[Markup]:
    names = [site["site"] for site in sites]
    if not names:
        return []
    parts = [
        (part, {name: _by_site(warehouse, rows, names) for name, rows in part.queries.items()}) for part in SITE_PARTS
    ]
    bodies = []
    for site in sites:
        shown = {"is_served": False, **shared, "site": site, "pages": frame.pages}
        drawn = [
            (part, _drawn(part.template, shown | {name: rows[site["site"]] for name, rows in queries.items()}))
            for part, queries in parts
        ]
        bodies.append(_drawn("site.html", shown | {"parts": [(part, body) for part, body in drawn if body]}))
    return bodies


def _drawn(template: str, shown: Mapping[str, Any]) -> Markup:
    return Markup(templates().get_template(template).render(shown).strip())


def _by_site(warehouse: DuckDBPyConnection, rows: SiteRows, names: list[str]) -> dict[str, list[Row]]:
    # DuckDB applies a plain equality before it groups and joins.
    is_wanted, wanted = ("site in (select unnest(?))", names) if names[1:] else ("site = ?", names[0])
    by_site = defaultdict(list)
    for row in records(warehouse, _ROWS.format(is_wanted=is_wanted, **vars(rows)), wanted):
        by_site[row["site"]].append(row)
    return by_site
