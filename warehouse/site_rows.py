"""What the site models need from Python: the map, and subjects."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from webcensus.stats import ziggurats
from webcensus.stats.communities import communities
from webcensus.stats.graphs import Ids
from webcensus.stats.layout import layout
from webcensus.stats.site_terms import SiteText
from webcensus.stats.subjects import subjects_of
from webcensus.stats.ties import ties_of

_SUBJECTS = pa.schema({"id": pa.int32(), "name": pa.string(), "confidence": pa.float64(), "basis": pa.string()})
_BATCH_ROWS = 1_000


def _ties(nodes: int, edges: pa.Table) -> csr_array:
    return ties_of(nodes, *(edges[name].to_numpy() for name in ("source", "target", "links")))


def map_columns(nodes: pa.Table, edges: pa.Table) -> dict[str, pa.Array]:
    """`nodes` are in the order of their numbers."""
    pages, in_sites, out_links = (nodes[name].to_numpy().astype(float) for name in ("pages", "in_sites", "out_links"))
    ties, radii = _ties(len(nodes), edges), ziggurats.radii(pages)
    groups = communities(ties)
    x, y = layout(ties, radii, groups).T
    sizes = {"radius": radii, "height": ziggurats.heights(in_sites), "globe_radius": ziggurats.globe_radii(out_links)}
    columns = {name: pa.array(values, mask=np.isnan(values)) for name, values in ({"x": x, "y": y} | sizes).items()}
    return columns | {"community": pa.array(groups + 1, mask=np.bincount(groups)[groups] == 1)}


def site_subjects(session: Any, samples: Any, edges: pa.Table, words: pa.Table) -> pa.Table:
    """`samples` is a relation, so that its text can be streamed."""

    def read(sites: Ids) -> Iterator[SiteText]:
        query = (
            f"select site, title, text from ({samples.sql_query()}) where id in (select unnest(?::int[])) order by id"
        )
        for batch in session.cursor().sql(query, params=[sites.tolist()]).to_arrow_reader(_BATCH_ROWS):
            yield from map(SiteText, *(column.to_pylist() for column in batch.columns))

    sites = samples.select("id, given_subjects, text is not null as has_text").order("id").to_arrow_table()
    given = {site: names for site, names in enumerate(sites["given_subjects"].to_pylist()) if names}
    built_in = dict(zip(words["subject"].to_pylist(), words["words"].to_pylist(), strict=True))
    found = subjects_of(given, np.flatnonzero(sites["has_text"].to_numpy()), read, _ties(len(sites), edges), built_in)
    return pa.Table.from_pylist([{"id": site} | vars(subject) for site, subject in found.items()], _SUBJECTS)
