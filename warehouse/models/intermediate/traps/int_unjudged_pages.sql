{{ config(materialized='view') }}

with captures as not materialized (
    select
        captures.*,
        urls.host,
        urls.site,
        urls.key_id
    from {{ ref('int_captures') }} as captures
    inner join {{ ref('int_urls') }} as urls on captures.url = urls.url
),

-- A crawl confirms a trap only once its host has nothing else, so one that stops short has not had its say.
last_finished as (
    select coalesce(max(ended_at), '-infinity') as ended_at from {{ ref('int_page_runs') }}
    where ending in ('finished', 'waiting') and round is not null
),

capped_sites as (
    select distinct site from captures
    where outcome = 'site_cap'
),

cut_hosts as (
    select distinct host from {{ ref('int_crawl_cuts') }}
    where template is not null
),

pages as (
    select
        captures.url,
        captures.host,
        captures.words,
        captures.title,
        captures.capture_number
    from captures
    cross join last_finished
    left join capped_sites on captures.site = capped_sites.site
    left join cut_hosts on captures.host = cut_hosts.host
    where
        captures.is_page and not captures.is_metadata_only and (
            captures.vouches is null
            or (
                cut_hosts.host is null
                and (captures.fetched_at > last_finished.ended_at or capped_sites.site is not null)
            )
        )
    qualify row_number() over (partition by captures.key_id order by captures.capture_number desc) = 1
),

-- Reading pages again is slow, and a trap shows in the number of its pages that have the same length.
lengths as (
    select
        host,
        count(*) as pages
    from pages
    group by host, words
),

suspects as (
    select host from lengths
    group by host
    having max(pages) >= greatest(25, sum(pages) / 50)
)

select
    pages.url,
    pages.host,
    pages.title,
    pages.capture_number
from pages
semi join suspects on pages.host = suspects.host
