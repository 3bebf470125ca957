from typing import Any

import numpy as np
import pyarrow as pa

from webcensus.atlas.tables import map_columns
from webcensus.web.graphs import bowtie, pagerank


def model(dbt: Any, session: Any) -> Any:
    nodes = dbt.ref("int_site_nodes")
    sites = nodes.order("id").to_arrow_table()
    is_read = sites["is_read"].to_numpy()
    edges = dbt.ref("int_site_edges").order("source, target").to_arrow_table()
    sources, targets = edges["source"].to_numpy(), edges["target"].to_numpy()

    # A site that was never read would fall in OUT for want of links that nobody looked for.
    among_read, renumbered = is_read[sources] & is_read[targets], np.cumsum(is_read) - 1
    found = bowtie(int(is_read.sum()), renumbered[sources[among_read]], renumbered[targets[among_read]])
    parts = np.full(len(is_read), None)
    if (found == "core").sum() > 1:  # with no cycle, any site would do as the core
        parts[is_read] = found
    return pa.table(
        {
            "id": np.arange(len(is_read)),
            "pagerank": pagerank(len(is_read), sources, targets),
            "bowtie": pa.array(parts, pa.string()),
        }
        | map_columns(sites, edges)
    )
