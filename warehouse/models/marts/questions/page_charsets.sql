select
    charset,
    {{ shares() }}
from {{ ref('pages') }}
where is_in_scope and is_counted and words is not null
group by charset
