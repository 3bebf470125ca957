{{ config(materialized='view') }}

with captures as not materialized (
    select * from {{ ref('int_captures') }}
),

listed as (
    select
        captures.capture_number,
        captures.round,
        captures.period_number,
        landed.links
    from {{ ref('stg_raw__capture_contents') }} as landed
    inner join captures on landed.part = captures.part and landed.part_row = captures.part_row
    where not captures.has_borrowed_links and captures.outcome != 'wall'
    union all
    select
        captures.capture_number,
        captures.round,
        captures.period_number,
        borrowed.links
    from {{ ref('int_borrowed_links') }} as borrowed
    inner join captures on borrowed.capture_id = captures.capture_id
    where captures.outcome != 'wall'
),

unnested as (
    select
        * exclude (links),
        unnest(links) as link,
        generate_subscripts(links, 1) as position
    from listed
)

select
    capture_number,
    round,
    period_number,
    position::integer as position,
    struct_extract(link, 'url') as url,
    struct_extract(link, 'key') as url_key,
    struct_extract(link, 'kind') as kind,
    struct_extract(link, 'anchor') as anchor,
    coalesce(struct_extract(link, 'is_nofollow'), false) as is_nofollow
from unnested
