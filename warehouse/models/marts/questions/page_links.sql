with measured as (
    select links from {{ ref('pages') }}
    where is_in_scope
)

{{ histogram('measured', 'links', 'count') }}
