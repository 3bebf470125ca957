select
    url,
    source,
    from_url,
    is_bare,
    labels,
    round,
    added_at::timestamp as added_at
from {{ source('raw', 'seeds') }}
qualify row_number() over (partition by url, source, from_url, added_at order by filename) = 1
