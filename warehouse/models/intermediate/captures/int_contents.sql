{{ config(materialized='view') }}

select
    captures.capture_number,
    landed.text,
    landed.body,
    landed.links,
    landed.media_type,
    landed.charset
from {{ ref('stg_raw__capture_contents') }} as landed
inner join {{ ref('int_captures') }} as captures
    on landed.part = captures.part and landed.part_row = captures.part_row
where captures.is_page
