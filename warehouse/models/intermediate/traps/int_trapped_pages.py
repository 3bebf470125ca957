from typing import Any

from webcensus.crawl.traps.tables import trapped_pages
from webcensus.warehouse.lookups import followed


def model(dbt: Any, session: Any) -> Any:
    traps = dbt.ref("int_traps").filter("template is not null")
    pages = dbt.ref("int_pages").filter("is_read").join(traps.select("host").distinct(), "host")
    latest = pages.aggregate(
        "url, host, arg_max_null(title, capture_number) as title, max(capture_number) as capture_number"
    )
    return trapped_pages(session, latest, dbt.ref("int_contents"), traps.to_arrow_table(), followed())
