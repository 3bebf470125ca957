select
    periods.period,
    periods.period_number,
    found.url,
    found.site,
    found.field,
    found.value,
    found.position,
    found.is_cut,
    found.is_in_scope,
    found.is_counted,
    found.fetched_at as captured_at
from {{ ref('int_page_fields') }} as found
inner join {{ ref('int_periods') }} as periods on found.period_number = periods.period_number
where periods.period is not null
