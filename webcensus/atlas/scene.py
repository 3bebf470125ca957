"""What the atlas and its glTF show, read from the published tables."""

import duckdb

from webcensus.errors import Refused
from webcensus.store.sql import Row, records

MOST_SITES = 10_000
LARGEST_KEPT = 200  # or what was crawled could be crowded out by what it cites
MOST_LINKS = 300_000
UNMEASURED_HEIGHT = 0.6  # lower than any site whose visibility is known

_DRAWN = """
    with ranked as (
        select
            *,
            row_number() over (order by in_sites desc nulls last, in_links desc, pages desc nulls last, site) as rank,
            pages is not null and row_number() over (order by pages desc nulls last, site) <= $2 as is_large
        from sites
    )
    select *, row_number() over (order by rank) - 1 as number
    from (from ranked order by is_large desc, rank limit $1)
"""
_SITES = f"""
    select
        site, sector, subject, subject_confidence, subject_basis, community, pages, in_sites, in_links, out_sites,
        out_links, is_complete, radius,
        x - round((min(x) over () + max(x) over ()) / 2) as x,
        y - round((min(y) over () + max(y) over ()) / 2) as y,
        coalesce(height, {UNMEASURED_HEIGHT}) as height, globe_radius,
        coalesce(height, {UNMEASURED_HEIGHT}) + 1.35 * globe_radius + 0.5 as globe_height
    from ({_DRAWN}) inner join site_positions using (site)
    order by number
"""
# Every site keeps its strongest links before any keeps its weak ones.
_LINKS = f"""
    with drawn as ({_DRAWN})
    select sources.number as source, targets.number as target, links
    from site_links
    inner join drawn as sources on source_site = sources.site
    inner join drawn as targets on target_site = targets.site
    order by least(
        row_number() over (partition by source order by links desc, target),
        row_number() over (partition by target order by links desc, source)
    ), links desc, source, target
    limit $3
"""


def drawn_sites(warehouse: duckdb.DuckDBPyConnection, most: int = MOST_SITES) -> list[Row]:
    """The most visible first, with the middle of the map at the origin."""
    if ("site_positions",) not in warehouse.execute("show tables").fetchall():
        raise Refused("This warehouse was built without a map. Run `webcensus build` on its census.")
    return list(records(warehouse, _SITES, most, LARGEST_KEPT))


def drawn_links(warehouse: duckdb.DuckDBPyConnection) -> dict[str, list[int]]:
    """Columns `source`, `target` and `links`. The ends are places in `drawn_sites`."""
    return dict(warehouse.sql(_LINKS, params=[MOST_SITES, LARGEST_KEPT, MOST_LINKS]).to_arrow_table().to_pydict())


def left_out(warehouse: duckdb.DuckDBPyConnection, drawn: int) -> str:
    """A sentence if some sites are not drawn, else nothing."""
    [(sites,)] = warehouse.execute("select count(*) from sites").fetchall()
    if sites == drawn:
        return ""
    return f"Only {drawn:,} of {sites:,} sites are drawn: the most visible, and the {LARGEST_KEPT} with most pages."
