from typing import Any

from webcensus.warehouse.size_limits import define_size_limits


def model(dbt: Any, session: Any) -> Any:
    return define_size_limits(session, dbt.ref("stg_raw__captures"))
