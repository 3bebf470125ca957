select
    steps.run_id,
    steps.url,
    count(*) as steps,
    sum(steps.stay)::bigint as ticks,
    min(steps.bytes) as bytes,
    min(steps.links)::integer as links,
    bool_or(steps.is_in_base) as is_in_base,
    bool_or(draws.url is not null) as is_in_uniform_sample
from {{ ref('int_walk_steps') }} as steps
left join {{ ref('int_walk_draws') }} as draws on steps.run_id = draws.run_id and steps.url = draws.url
group by steps.run_id, steps.url
