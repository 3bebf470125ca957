select
    host,
    pattern,
    example_url,
    requests,
    template,
    parameter,
    cut_at::timestamp as cut_at
from {{ source('raw', 'traps') }}
-- Each worker of a crawl lands every cut.
qualify row_number() over (partition by host, template, parameter order by cut_at, filename) = 1
