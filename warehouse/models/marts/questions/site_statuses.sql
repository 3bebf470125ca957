with answers as (
    select status
    from {{ ref('sites') }}
    where is_in_scope
)

select
    status,
    {{ shares() }}
from answers
group by status
