select
    sources.period_number,
    sources.key_id as source_key_id,
    sources.deciding_capture as capture_number,
    urls.key_id as target_key_id,
    coalesce(redirects.end_key_id, urls.key_id) as end_key_id,
    bool_and(relations.relation = 'canonical') as is_canonical
from {{ ref('int_states') }} as sources
inner join {{ ref('int_relations') }} as relations on sources.deciding_capture = relations.capture_number
inner join {{ ref('int_urls') }} as urls on relations.url = urls.url
left join {{ ref('int_redirect_ends') }} as redirects
    on sources.period_number = redirects.period_number and urls.key_id = redirects.key_id
where sources.has_content
group by sources.period_number, sources.key_id, sources.deciding_capture, urls.key_id, redirects.end_key_id
