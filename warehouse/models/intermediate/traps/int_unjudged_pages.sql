{{ config(materialized='view') }}

with pages as (
    select
        urls.url,
        urls.host,
        captures.words,
        captures.title,
        captures.capture_number
    from {{ ref('int_captures') }} as captures
    inner join {{ ref('int_urls') }} as urls on captures.url = urls.url
    where captures.is_page and not captures.is_metadata_only and captures.vouches is null
    qualify row_number() over (partition by urls.key_id order by captures.capture_number desc) = 1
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
