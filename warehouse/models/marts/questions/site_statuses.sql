select
    status,
    {{ shares() }}
from {{ ref('sites') }}
where is_in_scope
group by status
