from typing import Any

from webcensus.crawl.traps.tables import standing_cuts
from webcensus.warehouse.lookups import followed


def model(dbt: Any, session: Any) -> Any:
    return standing_cuts(dbt.ref("stg_raw__traps").to_arrow_table(), followed())
