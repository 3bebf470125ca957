select
    period,
    period_number,
    change,
    count(*) as count,
    (sum(count(*)) over (partition by period_number))::bigint as denominator,
    count(*) / sum(count(*)) over (partition by period_number) as share
from {{ ref('page_changes') }}
group by period, period_number, change
