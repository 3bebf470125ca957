from typing import Any

from webcensus.warehouse.rot_rows import readings


def model(dbt: Any, session: Any) -> Any:
    pairs = dbt.ref("int_rot_pairs")
    return readings(session, pairs)
