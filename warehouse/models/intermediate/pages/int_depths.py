from typing import Any

import numpy as np
import pyarrow as pa

from webcensus.web.graphs import distances


def model(dbt: Any, session: Any) -> Any:
    edges = dbt.ref("int_click_edges").to_arrow_table()
    sources, targets, clicks = (edges[name].to_numpy() for name in ("source", "target", "clicks"))
    nodes = int(max(sources.max(initial=0), targets.max(initial=0))) + 1
    depths = distances(nodes, sources, targets, clicks, np.array([0]))
    reached = np.flatnonzero(np.isfinite(depths))
    return pa.table({"key_id": reached.astype(np.int32), "depth": depths[reached].astype(np.int32)})
