select
    platform,
    {{ shares() }}
from {{ ref('hosts') }}
where is_in_scope and pages > 0
group by platform
