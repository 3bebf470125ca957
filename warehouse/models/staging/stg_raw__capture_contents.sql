select
    filename as part,
    file_row_number as part_row,
    media_type,
    charset,
    text,
    body,
    links,
    relations
from {{ source('raw', 'captures') }}
