from typing import Any

from webcensus.warehouse.lookups import own_fields


def model(dbt: Any, session: Any) -> Any:
    return own_fields()
