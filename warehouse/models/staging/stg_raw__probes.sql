{{ config(materialized='table') }}

select
    * exclude (
        body, text, links, relations, settles, rest_until, filename, file_row_number, fetched_at, round, modified_at,
        served_body, response_headers, certificate, generator, element_ids, fragment_links, resources
    ),
    round as probed_round,
    filename as part,
    fetched_at::timestamp as fetched_at,
    {{ page_date() }} as modified_at,
    {{ count_of_valid('links') }} as links
from {{ source('raw', 'probes') }}
qualify row_number() over (partition by capture_id order by filename) = 1
