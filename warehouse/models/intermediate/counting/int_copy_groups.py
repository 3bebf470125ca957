from typing import Any

from webcensus.counting.tables import copy_groups


def model(dbt: Any, session: Any) -> Any:
    return copy_groups(session, dbt.ref("int_copy_pairs"), dbt.ref("int_contents"))
