select
    links.period_number,
    sources.site as source_site,
    targets.site as target_site,
    sum(links.links)::bigint as links
from {{ ref('int_link_ends') }} as links
inner join {{ ref('int_urls') }} as sources on links.source_key_id = sources.url_id
inner join {{ ref('int_urls') }} as targets on links.end_key_id = targets.url_id
where sources.site != targets.site
group by links.period_number, sources.site, targets.site
