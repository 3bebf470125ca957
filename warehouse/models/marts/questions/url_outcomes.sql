select
    outcome,
    status,
    {{ shares() }}
from {{ ref('urls') }}
where is_in_scope and is_content and outcome is not null
group by outcome, status
