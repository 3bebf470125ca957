with measured as (
    select out_sites from {{ ref('sites') }}
    where is_in_scope and pages > 0
)

{{ histogram('measured', 'out_sites', 'sites') }}
