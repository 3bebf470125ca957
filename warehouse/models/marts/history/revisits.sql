select
    revisits.url,
    periods.period,
    revisits.checked_at,
    revisits.change,
    revisits.is_text_changed,
    revisits.outcome,
    revisits.status
from {{ ref('int_revisits') }} as revisits
inner join {{ ref('int_periods') }} as periods on revisits.period_number = periods.period_number
where periods.year is null
qualify row_number() over (partition by revisits.key_id order by revisits.period_number desc) = 1
