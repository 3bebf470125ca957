from typing import Any

from webcensus.estimate.coverage.tables import coverage
from webcensus.store.sql import records


def model(dbt: Any, session: Any) -> Any:
    return coverage(records(session, dbt.ref("int_coverage_counts").sql_query()))
