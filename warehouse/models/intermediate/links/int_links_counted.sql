select
    links.capture_number,
    urls.key_id,
    case when links.kind in ('mapped', 'sitemap') then links.kind else 'link' end as relation,
    count(*)::integer as links,
    bool_and(links.is_nofollow) as is_nofollow
from {{ ref('int_links') }} as links
inner join {{ ref('int_urls') }} as urls on links.url = urls.url
where links.kind != 'invalid'
group by links.capture_number, urls.key_id, relation
