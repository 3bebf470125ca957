select
    run_id,
    method,
    quantity,
    estimate,
    low,
    high,
    observed,
    sample_size,
    standing,
    caveat,
    position
from {{ ref('int_estimates') }}
where subject is null
