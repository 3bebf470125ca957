from typing import Any

import pyarrow as pa

from webcensus.warehouse.lookups import sites_of
from webcensus.web.sites import site_of


def model(dbt: Any, session: Any) -> Any:
    named = dbt.ref("int_resource_answers").filter("host is not null").select("host").distinct()
    hosts = named.to_arrow_table()[0].to_pylist()
    return sites_of(hosts).append_column("registrable_domain", pa.array(map(site_of, hosts), pa.string()))
