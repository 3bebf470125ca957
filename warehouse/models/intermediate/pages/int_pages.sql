with urls as not materialized (
    select * from {{ ref('int_urls') }}
),

sites_in_scope as (
    select distinct site from urls
    where is_in_scope and is_content
)

select
    states.period_number,
    states.key_id,
    states.first_alive_at as first_seen_at,
    states.last_alive_at as last_seen_at,
    states.is_soft_404,
    urls.url,
    urls.scheme,
    urls.host,
    urls.path,
    urls.site,
    sites_in_scope.site is not null as is_in_scope,
    captures.media_type != 'text/plain' as is_html,
    not captures.is_metadata_only as is_read,
    captures.* exclude (period_number, url, depth, capture_id, run_id, part, part_row, address)
from {{ ref('int_states') }} as states
inner join {{ ref('int_captures') }} as captures on states.deciding_capture = captures.capture_number
inner join urls on states.url_id = urls.url_id
left join sites_in_scope on urls.site = sites_in_scope.site
where states.is_page
