select 'pages' as measure
from {{ ref('sites') }}
having coalesce(sum(pages), 0) != (
    select count(*) from {{ ref('pages') }} as pages
    where not pages.is_from_live_search
)
