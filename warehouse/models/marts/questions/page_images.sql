with measured as (
    select images from {{ ref('pages') }}
    where is_in_scope
)

{{ histogram('measured', 'images', 'count') }}
