select
    capture_id,
    filename as part,
    media_type,
    text,
    body,
    links,
    resources
from {{ source('raw', 'probes') }}
