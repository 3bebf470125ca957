from typing import Any

from webcensus.warehouse.lookups import listed_hosts


def model(dbt: Any, session: Any) -> Any:
    hosts = dbt.ref("stg_raw__listed").select("host").distinct()
    seeds = dbt.ref("stg_raw__seeds").select("url")
    return listed_hosts(*(each.to_arrow_table()[0].to_pylist() for each in (hosts, seeds)))
