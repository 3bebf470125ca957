with answers as (
    select charset
    from {{ ref('pages') }}
    where is_in_scope and words is not null
)

select
    charset,
    {{ shares() }}
from answers
group by charset
