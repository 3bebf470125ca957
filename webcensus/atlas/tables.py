"""What the site models need from Python: the map, and subjects."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import Any

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from webcensus.atlas import ziggurats
from webcensus.atlas.communities import communities
from webcensus.atlas.layout import layout
from webcensus.atlas.subjects.inference import subjects_of
from webcensus.atlas.subjects.site_terms import SiteText
from webcensus.atlas.ties import ties_of
from webcensus.store.sql import records
from webcensus.web.graphs import Ids

_SUBJECTS = pa.schema({"id": pa.int32(), "name": pa.string(), "confidence": pa.float64(), "basis": pa.string()})


def _ties(nodes: int, edges: pa.Table) -> csr_array:
    return ties_of(nodes, *(edges[name].to_numpy() for name in ("source", "target", "links")))


def map_columns(nodes: pa.Table, edges: pa.Table) -> dict[str, pa.Array]:
    """`nodes` are in the order of their numbers."""
    pages, in_sites, out_links = (nodes[name].to_numpy().astype(float) for name in ("pages", "in_sites", "out_links"))
    ties, radii = _ties(len(nodes), edges), ziggurats.radii(pages)
    groups = communities(ties)
    places = layout(ties, radii, groups)
    x, y = (places - places.min(axis=0, initial=0)).round(2).T
    sizes = {"radius": radii, "height": ziggurats.heights(in_sites), "globe_radius": ziggurats.globe_radii(out_links)}
    columns = {name: pa.array(values, mask=np.isnan(values)) for name, values in ({"x": x, "y": y} | sizes).items()}
    return columns | {"community": pa.array(groups + 1, mask=np.bincount(groups)[groups] == 1)}


def site_subjects(session: Any, samples: Any, nodes: pa.Table, edges: pa.Table, words: pa.Table) -> pa.Table:
    """`samples` is a relation, so that its text can be streamed."""
    given = {site: names for site, names in enumerate(nodes["given_subjects"].to_pylist()) if names}
    with_text = np.unique(samples.select("id").to_arrow_table()["id"].to_numpy())
    built_in = dict(zip(words["subject"].to_pylist(), words["words"].to_pylist(), strict=True))
    unread = [site for site, is_read in enumerate(nodes["is_read"].to_pylist()) if not is_read]
    ties = _ties(len(nodes), edges)
    found = subjects_of(given, with_text, partial(_texts, session, samples), ties, built_in, unread)
    return pa.Table.from_pylist([{"id": site} | vars(subject) for site, subject in found.items()], _SUBJECTS)


def _texts(session: Any, samples: Any, sites: Ids) -> Iterator[SiteText]:
    query = (
        f"from ({samples.sql_query()}) where id in (select unnest(?::int[])) order by id, is_front desc, title, excerpt"
    )
    rows = records(session.cursor(), query, sites.tolist())
    for site, group in groupby(rows, itemgetter("site")):
        pages = list(group)
        yield SiteText(site, pages[0]["title"], " ".join(f"{page['title']} {page['excerpt']}" for page in pages))
