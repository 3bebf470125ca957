from typing import Any

from webcensus.warehouse.rereading import links_under_own_urls


def model(dbt: Any, session: Any) -> Any:
    bodies = dbt.ref("int_borrowed_bodies")
    # A cursor of its own, since the result is written while this is still being read.
    return links_under_own_urls(session.cursor().sql(bodies.sql_query()).to_arrow_reader(64))
