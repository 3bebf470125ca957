from typing import Any

from webcensus.estimate.walks.tables import uniform_samples


def model(dbt: Any, session: Any) -> Any:
    steps = dbt.ref("int_walk_steps")
    return uniform_samples(steps.order("run_id, walk, step").to_arrow_table())
