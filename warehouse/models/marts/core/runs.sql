select
    runs.run_id,
    runs.kind,
    periods.period,
    runs.started_at,
    runs.ended_at,
    runs.ending,
    runs.options,
    runs.version
from {{ ref('stg_raw__runs') }} as runs
left join {{ ref('int_periods') }} as periods on runs.round = periods.last_round and periods.period is not null
