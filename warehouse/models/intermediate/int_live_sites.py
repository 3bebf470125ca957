from typing import Any

import pyarrow as pa

from webcensus.warehouse.lookups import site_overrides, site_rule
from webcensus.web.urls import host_of


def model(dbt: Any, session: Any) -> Any:
    probes = dbt.ref("stg_raw__probes")
    runs = dbt.ref("stg_raw__runs")
    pages = probes.filter("is_page").join(runs.filter("kind = 'search'").select("run_id"), "run_id")
    hosts = sorted(set(map(host_of, pages.select("url").to_arrow_table()["url"].to_pylist())))
    own, rule = site_overrides(hosts).drop_columns("labels"), site_rule()
    ruled = [{"host": host, "prefix": "/", "site": rule(host), "precedence": -1} for host in hosts]
    return pa.concat_tables([own, pa.Table.from_pylist(ruled, own.schema)])
