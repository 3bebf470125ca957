with measured as (
    select images from {{ ref('pages') }}
    where is_in_scope and is_counted
)

{{ histogram('measured', 'images', 'count') }}
