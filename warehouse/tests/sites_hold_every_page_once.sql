select 'pages' as measure
from {{ ref('sites') }}
having coalesce(sum(pages), 0) != (
    select count(*) from {{ ref('pages') }} as pages
    where pages.is_counted and not pages.is_from_live_search
)
