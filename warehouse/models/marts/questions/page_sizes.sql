with measured as (
    select bytes from {{ ref('pages') }}
    where is_in_scope and is_counted and not is_truncated
)

{{ histogram('measured', 'bytes', 'bytes') }}
