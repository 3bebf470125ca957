from typing import Any

from webcensus.warehouse.lookups import field_answers


def model(dbt: Any, session: Any) -> Any:
    return field_answers()
