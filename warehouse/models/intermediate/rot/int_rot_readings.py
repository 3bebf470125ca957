from typing import Any

from webcensus.rot.tables import readings
from webcensus.warehouse.lookups import cache_folder


def model(dbt: Any, session: Any) -> Any:
    pairs = dbt.ref("int_rot_pairs")
    return readings(session, pairs, cache_folder())
