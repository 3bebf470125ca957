with measured as (
    select depth from {{ ref('pages') }}
    where is_in_scope and is_counted
)

{{ histogram('measured', 'depth', 'depth') }}
