with unnested as (
    select
        captures.capture_number,
        captures.period_number,
        unnest(landed.links) as link,
        generate_subscripts(landed.links, 1) as position
    from {{ source('raw', 'captures') }} as landed
    inner join {{ ref('stg_raw__captures') }} as captures
        on landed.capture_id = captures.capture_id and landed.filename = captures.part
)

select
    capture_number,
    period_number,
    position::integer as position,
    struct_extract(link, 'url') as url,
    struct_extract(link, 'key') as url_key,
    struct_extract(link, 'kind') as kind,
    struct_extract(link, 'anchor') as anchor
from unnested
