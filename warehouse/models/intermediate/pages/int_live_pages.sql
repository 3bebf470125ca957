with probes as (
    select
        *,
        coalesce(url_key, url) as page_key,
        verdict_of(outcome, status, is_page, count(status) over (partition by run_id) > 0) as verdict
    from {{ ref('stg_raw__probes') }}
    where kind = 'content' and run_id in (
        select runs.run_id from {{ ref('int_page_runs') }} as runs
        where runs.kind = 'search'
    )
),

latest as (
    select
        *,
        min(fetched_at) filter (where is_page) over (partition by page_key) as first_seen_at
    from probes
    where replaces_page(verdict, outcome, media_type)
    qualify row_number() over (partition by page_key order by fetched_at desc, capture_id desc) = 1
),

-- The census's own word stands if it holds the page, or has asked since.
overruled as (
    select latest.page_key
    from latest
    inner join {{ ref('int_urls') }} as urls on latest.page_key = coalesce(urls.url_key, urls.url)
    inner join {{ ref('int_states') }} as states on urls.key_id = states.key_id
    inner join {{ ref('int_captures') }} as deciding on states.deciding_capture = deciding.capture_number
    where states.period_number = {{ latest_period() }} and (states.is_page or deciding.fetched_at > latest.fetched_at)
),

held as (
    select
        latest.*,
        landed.text,
        landed.links as references_found,
        md5(concat(latest.title, chr(10), landed.text)) as text_hash,
        {{ host_of('latest.url') }} as host,
        {{ path_of('latest.url') }} as path
    from {{ ref('stg_raw__probe_contents') }} as landed
    inner join latest on landed.capture_id = latest.capture_id and landed.part = latest.part
    where latest.is_page and latest.page_key not in (select overruled.page_key from overruled)
),

overridden as (
    {{ overridden_sites('held', 'url') }}
),

same_texts as (
    select
        text_hash,
        url,
        false as is_live
    from {{ ref('int_pages') }}
    where period_number = {{ latest_period() }} and text_hash in (select held.text_hash from held)
    union all
    select
        text_hash,
        url,
        true as is_live
    from held
),

originals as (
    select
        text_hash,
        arg_min(url, (is_live, length(url), url)) as url
    from same_texts
    group by text_hash
)

select
    held.*,
    coalesce(overridden.site, hosts.site) as site,
    if(held.words > 0 and not held.is_truncated, nullif(originals.url, held.url), null) as duplicate_of
from held
inner join {{ ref('int_hosts_ruled') }} as hosts on held.host = hosts.host
left join overridden on held.url = overridden.url
inner join originals on held.text_hash = originals.text_hash
