with measured as (
    select depth from {{ ref('pages') }}
    where is_in_scope
)

{{ histogram('measured', 'depth', 'depth') }}
