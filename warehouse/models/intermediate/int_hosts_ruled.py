from typing import Any

from webcensus.warehouse.lookups import hosts_ruled


def model(dbt: Any, session: Any) -> Any:
    hosts = dbt.ref("int_urls_mentioned").filter("host is not null").select("host").distinct()
    seeds = dbt.ref("stg_raw__seeds").select("url")
    return hosts_ruled(hosts.to_arrow_table()["host"].to_pylist(), seeds.to_arrow_table()["url"].to_pylist())
