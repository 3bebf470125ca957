from typing import Any

from webcensus.warehouse.lookups import sites_of


def model(dbt: Any, session: Any) -> Any:
    listed = dbt.ref("stg_raw__listed")
    return sites_of(listed.select("host").distinct().to_arrow_table()["host"].to_pylist())
