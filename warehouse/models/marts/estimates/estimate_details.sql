select
    run_id,
    method,
    quantity,
    subject,
    estimate,
    low,
    high,
    observed,
    sample_size,
    position
from {{ ref('int_estimates') }}
where subject is not null
