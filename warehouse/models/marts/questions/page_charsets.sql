with answers as (
    select charset
    from {{ ref('pages') }}
    where is_in_scope
)

select
    charset,
    {{ shares() }}
from answers
group by charset
