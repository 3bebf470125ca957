select
    kind,
    verdict,
    {{ shares() }},
    count(*) filter (where is_mixed_content) as mixed_content
from {{ ref('resource_urls') }}
group by kind, verdict
