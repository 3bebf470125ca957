select
    periods.period,
    sites.period_number,
    sites.site,
    sites.pages,
    sites.page_urls,
    sites.bytes,
    sites.in_sites,
    sites.in_links,
    sites.out_sites,
    sites.out_links,
    sites.status,
    sites.status_at,
    sites.is_in_scope,
    sites.is_complete,
    sites.incomplete_reason
from {{ ref('int_sites') }} as sites
inner join {{ ref('int_periods') }} as periods on sites.period_number = periods.period_number
where periods.period is not null
