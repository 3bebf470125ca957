select
    period,
    period_number,
    year,
    previous_number,
    started_at,
    ended_at,
    is_finished
from {{ ref('int_periods') }}
where period is not null
