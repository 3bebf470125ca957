from typing import Any

import pyarrow as pa

from webcensus.warehouse.lookups import sites_of
from webcensus.web.sites import site_of
from webcensus.web.urls import host_of


def model(dbt: Any, session: Any) -> Any:
    named = dbt.ref("int_resource_answers").filter("host is not null").select("host")
    sampled = dbt.ref("stg_raw__sampled_pages").select("unnest([url] || [each.url for each in loads]) as url")
    embedded, loaded = (each.distinct().to_arrow_table()[0].to_pylist() for each in (named, sampled))
    hosts = sorted({*embedded, *map(host_of, loaded)})
    return sites_of(hosts).append_column("registrable_domain", pa.array(map(site_of, hosts), pa.string()))
