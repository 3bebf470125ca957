with measured as (
    select links from {{ ref('pages') }}
    where is_in_scope and is_counted
)

{{ histogram('measured', 'links', 'count') }}
