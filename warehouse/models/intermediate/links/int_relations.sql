with unnested as (
    select
        captures.capture_number,
        captures.round,
        captures.period_number,
        unnest(landed.relations) as link
    from {{ ref('stg_raw__capture_contents') }} as landed
    inner join {{ ref('int_captures') }} as captures
        on landed.part = captures.part and landed.part_row = captures.part_row
    where not captures.has_borrowed_links
)

select
    capture_number,
    round,
    period_number,
    struct_extract(link, 'url') as url,
    struct_extract(link, 'key') as url_key,
    struct_extract(link, 'anchor') as relation
from unnested
where struct_extract(link, 'kind') != 'sitemap'
