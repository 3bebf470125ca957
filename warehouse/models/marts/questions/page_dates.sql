select
    coalesce(year(modified_at)::varchar, 'not stated') as modified_in,
    {{ shares() }},
    count(description) as described
from {{ ref('pages') }}
where is_in_scope and is_counted and {{ has_body() }}
group by modified_in
