from typing import Any

from webcensus.warehouse.lookups import hosts_ruled
from webcensus.web.urls import host_of


def model(dbt: Any, session: Any) -> Any:
    mentioned = dbt.ref("int_urls_mentioned").filter("host is not null").select("host").distinct()
    probes = dbt.ref("stg_raw__probes")
    searches = dbt.ref("int_page_runs").filter("kind = 'search'").select("run_id")
    found_live = probes.filter("is_page").join(searches, "run_id").select("url")
    seeds = dbt.ref("stg_raw__seeds").select("url")
    hosts, live_urls, seed_urls = (each.to_arrow_table()[0].to_pylist() for each in (mentioned, found_live, seeds))
    return hosts_ruled(sorted({*hosts, *map(host_of, live_urls)}), seed_urls)
