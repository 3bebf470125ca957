select
    captures.capture_number,
    landed.text
from {{ source('raw', 'captures') }} as landed
inner join {{ ref('stg_raw__captures') }} as captures
    on landed.capture_id = captures.capture_id and landed.filename = captures.part
where captures.is_page
