{{ config(materialized='view') }}

select
    revisits.capture_id,
    revisits.url,
    landed.charset,
    landed.body
from {{ ref('stg_raw__capture_contents') }} as landed
inner join {{ ref('stg_raw__captures') }} as originals
    on landed.part = originals.part and landed.part_row = originals.part_row
inner join {{ ref('int_originals') }} as revisits on originals.capture_id = revisits.original_id
where revisits.is_page_from_elsewhere and originals.media_type != 'text/plain'
