with degrees as (
    select
        unnest(['in', 'out']) as direction,
        unnest([in_sites, out_sites]) as degree
    from {{ ref('sites') }}
    where is_in_scope and pages > 0 and out_sites is not null
)

select
    direction,
    degree,
    count(*) as count,
    (sum(count(*)) over (partition by direction))::bigint as denominator,
    count(*) / sum(count(*)) over (partition by direction) as share
from degrees
group by direction, degree
