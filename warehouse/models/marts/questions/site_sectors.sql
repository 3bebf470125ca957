select
    sector,
    sum(pages)::bigint as pages,
    {{ shares() }}
from {{ ref('sites') }}
where is_in_scope and pages > 0
group by sector
