"""Seeded site graphs of any size, and the published tables that the atlas reads of one."""

import duckdb
import numpy as np
import pyarrow as pa

from webcensus.atlas.tables import map_columns


def site_web(sites: int, links_each: int = 8, seed: int = 1) -> tuple[pa.Table, pa.Table]:
    """Nodes and edges. Sizes and visibility are heavy-tailed, most links stay in a group, and a third are unread."""
    random = np.random.default_rng(seed)
    is_read = random.random(sites) < 2 / 3
    sources = np.repeat(np.flatnonzero(is_read), links_each * 3 // 2)
    popular, groups = (sites * random.random(len(sources)) ** 3).astype(int), max(1, int(sites**0.5 / 4))
    targets = np.where(random.random(len(sources)) < 0.8, popular - popular % groups + sources % groups, popular)
    pairs = np.unique((sources * sites + targets)[(targets != sources) & (targets < sites)])
    (sources, targets), links = np.divmod(pairs, max(sites, 1)), (1 + random.pareto(1.2, len(pairs))).astype(int)
    nodes = {
        "site": pa.array([f"site-number-{number}.example" for number in range(sites)], pa.string()),
        "sector": random.choice(["commercial", "nonprofit", "academic", "government", "network"], sites),
        "pages": pa.array((1 + 3 * random.pareto(1.1, sites)).astype(int), mask=~is_read),
        "in_sites": np.bincount(targets, minlength=sites),
        "in_links": np.bincount(targets, links, sites).astype(int),
        "out_sites": pa.array(np.bincount(sources, minlength=sites), mask=~is_read),
        "out_links": pa.array(np.bincount(sources, links, sites).astype(int), mask=~is_read),
    }
    return pa.table(nodes), pa.table({"source": sources, "target": targets, "links": links})


def warehouse_of(nodes: pa.Table, edges: pa.Table) -> duckdb.DuckDBPyConnection:
    warehouse, placed = duckdb.connect(), map_columns(nodes, edges)
    names, columns = nodes["site"], dict(zip(nodes.column_names, nodes.columns, strict=True))
    unclassed = "null as subject, null as subject_confidence, null as subject_basis, true as is_complete"
    warehouse.from_arrow(pa.table(columns | {"community": placed.pop("community")})).select(f"*, {unclassed}").create(
        "sites"
    )
    warehouse.from_arrow(pa.table({"site": names} | placed)).create("site_positions")
    ends = {f"{end}_site": names.take(edges[end]) for end in ("source", "target")}
    warehouse.from_arrow(pa.table(ends | {"links": edges["links"]})).create("site_links")
    return warehouse
