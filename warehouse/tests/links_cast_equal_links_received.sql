select 'links' as measure
from {{ ref('sites') }}
having
    coalesce(sum(in_links), 0) != coalesce(sum(out_links), 0)
    or coalesce(sum(in_sites), 0) != (select count(*) from {{ ref('site_links') }})
