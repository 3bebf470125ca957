from typing import Any

from webcensus.warehouse.lookups import site_overrides


def model(dbt: Any, session: Any) -> Any:
    hosts = dbt.ref("int_hosts_ruled")
    return site_overrides(hosts.select("host").to_arrow_table()["host"].to_pylist())
