select
    capture_id,
    filename as part,
    text,
    body,
    links
from {{ source('raw', 'probes') }}
