select
    filename as part,
    file_row_number as part_row,
    media_type,
    charset,
    response_headers,
    certificate,
    generator,
    element_ids,
    fragment_links,
    document_format,
    text,
    body,
    links,
    relations,
    resources
from {{ source('raw', 'captures') }}
