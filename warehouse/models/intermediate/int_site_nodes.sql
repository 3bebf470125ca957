select
    site,
    (row_number() over (order by site) - 1)::integer as id,
    out_sites is not null as is_read,
    pages,
    in_sites,
    out_links
from {{ ref('int_sites') }}
where period_number = {{ latest_period() }}
