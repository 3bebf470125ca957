with measured as (
    select
        site,
        is_in_scope,
        unnest(['in_sites', 'in_links', 'out_sites', 'out_links']) as measure,
        unnest([in_sites, in_links, out_sites, out_links]) as count
    from {{ ref('sites') }}
)

select
    measure,
    is_in_scope,
    row_number() over (partition by measure, is_in_scope order by count desc, site asc) as rank,
    site,
    count,
    (sum(count) over (partition by measure))::bigint as denominator,
    count / sum(count) over (partition by measure) as share
from measured
where count > 0
qualify rank <= 100
