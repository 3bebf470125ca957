from typing import Any

from webcensus.estimate.tables import estimates

# By run, how many addresses there are of each kind.
_ADDRESS_COUNTS = """
    run_id,
    count(*) as drawn,
    count(*) filter (answer in ('ok', 'closed')) as addresses,
    count(*) filter (is_server) as servers,
    count(*) filter (is_server and page = 'parked') as parked_servers,
    count(*) filter (is_server and page = 'default') as default_servers,
    count(*) filter (is_server and answer = 'closed') as closed_servers,
    count(*) filter (answer = 'other') as other_addresses,
    count(*) filter (answer in ('refused', 'unreached')) as silent,
    count(*) filter (answer = 'unreached') as unreached,
    count(second_answer) as retried,
    count(*) filter (second_answer in ('ok', 'closed')) as revived
"""


def model(dbt: Any, session: Any) -> Any:
    runs = dbt.ref("stg_raw__runs")
    overlaps = dbt.ref("int_list_overlaps")
    addresses = dbt.ref("sampled_addresses")
    sites = dbt.ref("sampled_sites")
    steps = dbt.ref("int_walk_steps")
    pages = dbt.ref("sampled_pages")
    loaded = dbt.ref("sampled_resources")
    missed = dbt.ref("scripted_pages")
    third_parties = loaded.filter("third_party is not null").select("run_id, page_url, third_party").distinct()
    return estimates(
        runs.select("run_id, kind, ending, options").order("run_id").to_arrow_table(),
        overlaps.order("run_id, level, name, pattern").to_arrow_table(),
        addresses.aggregate(_ADDRESS_COUNTS).to_arrow_table(),
        sites.order("run_id, address, site").to_arrow_table(),
        steps.order("run_id, walk, step").to_arrow_table(),
        (pages.to_arrow_table(), third_parties.to_arrow_table(), missed.select("run_id").to_arrow_table()),
    )
