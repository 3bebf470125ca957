from typing import Any

from webcensus.warehouse.lookups import inputs


def model(dbt: Any, session: Any) -> Any:
    return inputs()
