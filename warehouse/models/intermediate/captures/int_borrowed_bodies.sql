{{ config(materialized='view') }}

select
    revisits.capture_id,
    revisits.url,
    landed.charset,
    landed.body
from {{ source('raw', 'captures') }} as landed
inner join {{ ref('stg_raw__captures') }} as originals
    on landed.filename = originals.part and landed.file_row_number = originals.part_row
inner join {{ ref('int_originals') }} as revisits on originals.capture_id = revisits.original_id
where revisits.is_page_from_elsewhere and originals.media_type != 'text/plain'
