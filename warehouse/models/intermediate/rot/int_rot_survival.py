from typing import Any

from webcensus.rot.tables import survival_by_kind


def model(dbt: Any, session: Any) -> Any:
    lives = dbt.ref("int_rot_lives")
    return survival_by_kind(lives.order("panel, url, seen_at").to_arrow_table())
