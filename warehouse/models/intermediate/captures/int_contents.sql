{{ config(materialized='view') }}

select
    captures.capture_number,
    landed.text,
    landed.body,
    landed.media_type,
    landed.charset
from {{ source('raw', 'captures') }} as landed
inner join {{ ref('int_captures') }} as captures
    on landed.filename = captures.part and landed.file_row_number = captures.part_row
where captures.is_page
