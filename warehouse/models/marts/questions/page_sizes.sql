with measured as (
    select bytes from {{ ref('pages') }}
    where is_in_scope and not is_truncated
)

{{ histogram('measured', 'bytes', 'bytes') }}
