select
    periods.period,
    links.period_number,
    links.source_site,
    links.target_site,
    links.links
from {{ ref('int_site_links') }} as links
inner join {{ ref('int_periods') }} as periods on links.period_number = periods.period_number
where periods.period is not null
