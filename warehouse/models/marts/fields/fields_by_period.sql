select
    periods.period,
    periods.period_number,
    counts.field,
    counts.site,
    if(counts.answered > 0, counts.matched, null) as count,
    counts.answered as denominator,
    counts.matched / nullif(counts.answered, 0) as share,
    counts.unanswered
from {{ ref('int_field_counts') }} as counts
inner join {{ ref('int_periods') }} as periods on counts.period_number = periods.period_number
where periods.period is not null
