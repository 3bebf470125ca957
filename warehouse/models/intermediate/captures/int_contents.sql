{{ config(materialized='view') }}

-- depends_on: {{ ref('int_size_limits') }}
with landed as (
    select
        part,
        part_row,
        media_type,
        charset,
        {{ text_that_fits('text') }},
        if(size_limit('body') is null, body, array_slice(body, 1, size_limit('body'))) as body,
        if(
            size_limit('links') is null,
            links,
            array_slice(links, 1, size_limit('links') * len(links) // {{ bytes_of_links('links') }})
        ) as links
    from {{ ref('stg_raw__capture_contents') }}
)

select
    captures.capture_number,
    landed.text,
    landed.is_text_cut,
    landed.body,
    landed.links,
    landed.media_type,
    landed.charset
from landed
inner join {{ ref('int_captures') }} as captures
    on
        landed.part = coalesce(captures.text_part, captures.part)
        and landed.part_row = coalesce(captures.text_row, captures.part_row)
where captures.is_page
