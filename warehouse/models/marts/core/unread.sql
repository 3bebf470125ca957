select
    urls.url,
    unread.site,
    unread.reason
from {{ ref('int_unread_urls') }} as unread
inner join {{ ref('int_urls') }} as urls on unread.key_id = urls.url_id
inner join {{ ref('sites') }} as sites on unread.site = sites.site
where unread.period_number = {{ latest_period() }} and sites.is_in_scope
