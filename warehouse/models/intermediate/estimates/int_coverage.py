from typing import Any

from webcensus.estimate.coverage.tables import coverage


def model(dbt: Any, session: Any) -> Any:
    return coverage(dbt.ref("int_coverage_counts").to_arrow_table())
