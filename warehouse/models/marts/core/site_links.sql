select
    source_site,
    target_site,
    links
from {{ ref('int_site_links') }}
where period_number = {{ latest_period() }}
