select
    unread.reason,
    count(distinct unread.site) as sites,
    {{ shares('sum(unread.urls)') }}
from {{ ref('int_unread') }} as unread
inner join {{ ref('sites') }} as sites on unread.site = sites.site
where unread.period_number = {{ latest_period() }} and sites.is_in_scope
group by unread.reason
