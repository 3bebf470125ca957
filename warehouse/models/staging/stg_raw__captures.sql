{{ config(materialized='table') }}

with landed as (
    select
        * exclude (body, text, links, settles, rest_until, filename, fetched_at),
        filename as part,
        fetched_at::timestamp as fetched_at,
        len(list_filter(links, lambda link: link.kind != 'invalid')) as links,
        len(links) as references_found,
        md5(concat(title, chr(10), text)) as text_hash
    from {{ source('raw', 'captures') }}
),

-- A kill while parts are merged leaves a capture in two of them.
once as (
    select * from landed
    qualify row_number() over (partition by capture_id order by part) = 1
)

select
    * exclude (round),
    round as period_number,
    (row_number() over (order by fetched_at, capture_id))::integer as capture_number
from once
