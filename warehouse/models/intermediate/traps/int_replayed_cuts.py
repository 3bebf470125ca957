from typing import Any

from webcensus.crawl.traps.tables import replayed_cuts
from webcensus.warehouse.lookups import followed


def model(dbt: Any, session: Any) -> Any:
    return replayed_cuts(session, dbt.ref("int_unjudged_pages"), dbt.ref("int_contents"), followed())
