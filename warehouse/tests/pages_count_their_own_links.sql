with listed as (
    select
        source_url as url,
        count(*) as links
    from {{ ref('links') }}
    group by source_url
)

select pages.url
from {{ ref('pages') }} as pages
left join listed on pages.url = listed.url
where pages.links != coalesce(listed.links, 0)
