with urls as not materialized (
    select * from {{ ref('int_urls') }}
),

sites_in_scope as (
    select distinct site from urls
    where is_in_scope and is_content
),

-- A site may have had pages in one period, and only a like button in another.
out_of_scope_then as (
    select
        period_number,
        site
    from {{ ref('int_url_periods') }}
    group by period_number, site
    having not bool_or(is_in_scope)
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
    sites_in_scope.site is not null and out_of_scope_then.site is null as is_in_scope,
    captures.media_type != 'text/plain' as is_html,
    not captures.is_metadata_only as is_read,
    captures.* exclude (period_number, url, depth, capture_id, run_id, part, part_row, text_part, text_row, address)
from {{ ref('int_states') }} as states
inner join {{ ref('int_captures') }} as captures on states.deciding_capture = captures.capture_number
inner join urls on states.url_id = urls.url_id
left join sites_in_scope on urls.site = sites_in_scope.site
left join out_of_scope_then
    on states.period_number = out_of_scope_then.period_number and urls.site = out_of_scope_then.site
where states.is_page
