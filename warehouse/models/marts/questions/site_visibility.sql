with measured as (
    select in_sites from {{ ref('sites') }}
    where is_in_scope and pages > 0 and out_sites is not null
)

{{ histogram('measured', 'in_sites', 'sites') }}
