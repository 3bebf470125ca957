with measured as (
    select in_sites from {{ ref('sites') }}
    where is_in_scope and pages > 0
)

{{ histogram('measured', 'in_sites', 'sites') }}
