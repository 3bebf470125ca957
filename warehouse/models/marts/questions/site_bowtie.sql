with answers as (
    select coalesce(bowtie, 'no core') as part
    from {{ ref('sites') }}
    where is_in_scope and pages > 0 and out_sites is not null
)

select
    part,
    {{ shares() }}
from answers
group by part
