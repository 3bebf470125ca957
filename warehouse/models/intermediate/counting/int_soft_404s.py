from typing import Any

from webcensus.counting.tables import soft_404s
from webcensus.warehouse.lookups import cache_folder


def model(dbt: Any, session: Any) -> Any:
    return soft_404s(session, dbt.ref("int_soft_404_suspects"), cache_folder())
