select
    site,
    kind,
    case
        when kind in ('dead_seed', 'expired_certificate', 'invalid_certificate', 'dead_link', 'broken_resource')
            then 'error'
        when kind in ('redirect_chain', 'untitled_page', 'orphan_page') then 'notice'
        else 'warning'
    end as severity,
    url,
    arg_min(found_on, (length(found_on), found_on)) as found_on,
    nullif(count(found_on), 0) as pages,
    arg_min_null(anchor, (length(found_on), found_on)) as anchor,
    min(detail) as detail,
    min(first_found_at) as first_found_at
from {{ ref('finding_pages') }}
group by site, kind, url
