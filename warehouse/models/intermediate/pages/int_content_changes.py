from typing import Any

from webcensus.counting.tables import content_changes
from webcensus.warehouse.lookups import cache_folder


def model(dbt: Any, session: Any) -> Any:
    return content_changes(session, dbt.ref("int_revisits"), dbt.ref("int_contents"), cache_folder())
