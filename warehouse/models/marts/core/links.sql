with sources as (
    select
        states.deciding_capture as capture_number,
        urls.url
    from {{ ref('int_states') }} as states
    inner join {{ ref('int_urls') }} as urls on states.url_id = urls.url_id
    where states.period_number = {{ latest_period() }} and states.has_content
)

select
    sources.url as source_url,
    links.position,
    links.url as target_url,
    links.anchor,
    links.kind as element
from {{ ref('int_links') }} as links
inner join sources on links.capture_number = sources.capture_number
where links.kind != 'invalid'
