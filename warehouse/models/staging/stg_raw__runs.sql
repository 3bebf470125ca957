select
    run_id,
    kind,
    round,
    started_at::timestamp as started_at,
    ended_at::timestamp as ended_at,
    coalesce(ending, 'killed') as ending,
    untried,
    options,
    version
from {{ source('raw', 'runs') }}
qualify row_number() over (partition by run_id order by ended_at desc nulls last, round asc nulls last) = 1
