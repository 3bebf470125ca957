select
    period,
    period_number,
    started_at,
    ended_at,
    is_finished
from {{ ref('int_periods') }}
