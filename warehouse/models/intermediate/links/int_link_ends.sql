select
    sources.period_number,
    sources.key_id as source_key_id,
    sources.deciding_capture as capture_number,
    links.key_id as target_key_id,
    coalesce(redirects.end_key_id, links.key_id) as end_key_id,
    coalesce(redirects.is_loop, false) as is_loop,
    links.links,
    links.is_nofollow
from {{ ref('int_states') }} as sources
inner join {{ ref('int_links_counted') }} as links on sources.deciding_capture = links.capture_number
left join {{ ref('int_redirect_ends') }} as redirects
    on sources.period_number = redirects.period_number and links.key_id = redirects.key_id
where sources.has_content and links.relation = 'link'
