with seen as (
    select
        host,
        coalesce(nullif(regexp_extract(lower(server), '^[^/ (]+'), ''), 'not declared') as software,
        count(*) as pages
    from {{ ref('pages') }}
    where is_in_scope and is_counted and {{ has_body() }}
    group by host, software
),

commonest as (
    select arg_min(software, (-pages, software)) as software
    from seen
    group by host
)

select
    software,
    {{ shares() }}
from commonest
group by software
