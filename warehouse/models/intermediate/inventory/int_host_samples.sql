-- Errors and walls are left out: they often lack a site's headers, or come from another program.
with answers as (
    select
        urls.host,
        states.key_id,
        -- Pages first, the latest first, and of those the home page and the ones nearest to it.
        (
            states.is_soft_404 or not states.is_page, -states.checked_period, urls.path != '/',
            urls.scheme != 'https', length(urls.url), urls.url
        ) as precedence
    from {{ ref('int_states') }} as states
    inner join {{ ref('int_urls') }} as urls on states.url_id = urls.url_id
    inner join {{ ref('int_captures') }} as captures on states.deciding_capture = captures.capture_number
    where
        states.period_number = {{ latest_period() }} and urls.scheme in ('http', 'https')
        and (states.has_content or states.redirect_key_id is not null) and not captures.is_metadata_only
),

ranked as (
    select
        host,
        key_id,
        row_number() over (partition by host order by precedence) as place
    from answers
    qualify place <= 5
),

sampled as (
    select
        ranked.host,
        ranked.place,
        captures.url,
        states.is_page and not states.is_soft_404 and captures.media_type != 'text/plain' as is_html_page,
        {{ path_of('captures.url') }} = '/' as is_home,
        coalesce(newer.fetched_at, captures.fetched_at) as seen_at,
        captures.part,
        captures.part_row,
        newer.part as newer_part,
        newer.part_row as newer_part_row
    from ranked
    inner join {{ ref('int_states') }} as states
        on ranked.key_id = states.key_id and states.period_number = {{ latest_period() }}
    inner join {{ ref('int_captures') }} as captures on states.deciding_capture = captures.capture_number
    left join {{ ref('int_captures') }} as newer
        on states.latest_capture = newer.capture_number and newer.outcome = 'not_modified'
),

connections as (
    select * from {{ ref('int_host_connections') }}
),

wanted as (
    select  -- noqa: AM07
        unnest([part, newer_part]) as part,
        unnest([part_row, newer_part_row]) as part_row
    from sampled
    union
    select
        certificate_part,
        certificate_part_row
    from connections
),

landed as materialized (
    select
        part,
        part_row,
        response_headers,
        certificate,
        generator,
        list_transform(
            list_filter(resources, lambda resource: struct_extract(resource, 'kind') in ('script', 'style'))[:100],
            lambda resource: struct_extract(resource, 'url')
        ) as files
    from {{ ref('stg_raw__capture_contents') }}
    semi join wanted using (part, part_row)
)

select  -- noqa: AM07
    sampled.* exclude (part, part_row, newer_part, newer_part_row),
    landed.response_headers as headers,
    newer.response_headers as newer_headers,
    landed.generator,
    landed.files
from sampled
inner join landed on sampled.part = landed.part and sampled.part_row = landed.part_row
left join landed as newer on sampled.newer_part = newer.part and sampled.newer_part_row = newer.part_row
union all by name
select
    connections.host,
    0 as place,
    landed.certificate
from connections
inner join landed on connections.certificate_part = landed.part and connections.certificate_part_row = landed.part_row
