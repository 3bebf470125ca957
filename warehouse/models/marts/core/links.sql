with sources as (
    select
        states.deciding_capture as capture_number,
        urls.url
    from {{ ref('int_states') }} as states
    inner join {{ ref('int_urls') }} as urls on states.url_id = urls.url_id
    where states.period_number = {{ latest_period() }} and states.has_content
),

live as (
    select
        url,
        unnest(references_found) as link,
        generate_subscripts(references_found, 1) as position
    from {{ ref('int_live_pages') }}
)

select
    sources.url as source_url,
    links.position,
    links.url as target_url,
    links.anchor,
    links.kind as element,
    false as is_from_live_search
from {{ ref('int_links') }} as links
inner join sources on links.capture_number = sources.capture_number
where links.kind not in ('invalid', 'mapped', 'sitemap')
union all
select
    url as source_url,
    position::integer as position,
    struct_extract(link, 'url') as target_url,
    struct_extract(link, 'anchor') as anchor,
    struct_extract(link, 'kind') as element,
    true as is_from_live_search
from live
where struct_extract(link, 'kind') != 'invalid'
