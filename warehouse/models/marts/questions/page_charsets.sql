select
    charset,
    {{ shares() }}
from {{ ref('pages') }}
where is_in_scope and is_counted and {{ has_body() }}
group by charset
