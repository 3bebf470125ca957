with held as (
    select
        capture_number,
        year(fetched_at) as year
    from {{ ref('int_captures') }}
    where kind = 'content' and status between 200 and 299
    union
    -- A 304 says that the links of an earlier capture still stood.
    select
        deciding_capture as capture_number,
        year(checked_at) as year
    from {{ ref('int_states') }}
    where outcome = 'not_modified'
),

sources as (
    select
        held.capture_number,
        held.year,
        urls.url_id,
        urls.host
    from held
    inner join {{ ref('int_captures') }} as captures on held.capture_number = captures.capture_number
    inner join {{ ref('int_urls') }} as urls on captures.url = urls.url
)

select
    sources.year::integer as year,
    sources.host as source_host,
    targets.host as target_host,
    count(distinct sources.url_id) as urls
from {{ ref('int_linked_hosts') }} as targets
inner join sources on targets.capture_number = sources.capture_number
group by sources.year, sources.host, targets.host
