select
    coalesce(state, 'not_read') as state,
    {{ shares() }}
from {{ ref('int_documents') }}
where period_number = {{ latest_period() }} and is_in_scope
group by coalesce(state, 'not_read')
