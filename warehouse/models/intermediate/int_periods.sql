select
    period_number,
    'round ' || period_number as period,
    min(started_at) as started_at,
    max(ended_at) as ended_at,
    coalesce(arg_max_null(untried, started_at) = 0, false) as is_finished
from {{ ref('stg_raw__runs') }}
where period_number is not null
group by period_number
