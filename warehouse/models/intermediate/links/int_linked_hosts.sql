select
    links.capture_number,
    targets.host,
    sum(links.links)::integer as links
from {{ ref('int_links_counted') }} as links
inner join {{ ref('int_urls') }} as targets on links.key_id = targets.url_id
where links.relation = 'link' and targets.host is not null
group by links.capture_number, targets.host
