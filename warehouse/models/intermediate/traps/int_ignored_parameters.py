from typing import Any

from webcensus.crawl.traps.tables import ignored_parameters
from webcensus.warehouse.lookups import ignored_by_the_user


def model(dbt: Any, session: Any) -> Any:
    return ignored_parameters(dbt.ref("int_crawl_cuts").to_arrow_table(), ignored_by_the_user())
