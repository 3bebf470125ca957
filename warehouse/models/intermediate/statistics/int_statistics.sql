{{ config(materialized='view') }}

select
    periods.period,
    periods.period_number,
    figures.name,
    if(figures.out_of is null, above.amount, above.amount / nullif(below.amount, 0)) as value,
    above.amount as numerator,
    below.amount as denominator,
    figures.unit,
    figures.published_value,
    figures.published_in
from {{ ref('int_periods') }} as periods
cross join {{ ref('figures') }} as figures
left join {{ ref('int_totals') }} as above
    on periods.period_number = above.period_number and figures.counted = above.total
left join {{ ref('int_totals') }} as below
    on periods.period_number = below.period_number and figures.out_of = below.total
