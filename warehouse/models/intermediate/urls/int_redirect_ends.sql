with recursive hops as (
    select
        period_number,
        key_id,
        redirect_key_id
    from {{ ref('int_states') }}
    where redirect_key_id is not null
),

walked as (
    select
        period_number,
        key_id,
        redirect_key_id as end_key_id,
        [key_id] as passed
    from hops
    union all
    select
        walked.period_number,
        walked.key_id,
        hops.redirect_key_id as end_key_id,
        list_append(walked.passed, hops.key_id) as passed
    from walked
    inner join hops on walked.period_number = hops.period_number and walked.end_key_id = hops.key_id
    where not list_contains(walked.passed, hops.key_id) and len(walked.passed) < 100
)

select
    period_number,
    key_id,
    len(passed) as hops,
    list_contains(passed, end_key_id) as is_loop,
    if(is_loop, key_id, end_key_id) as end_key_id
from walked
qualify row_number() over (partition by period_number, key_id order by len(passed) desc) = 1
