select
    coalesce(bowtie, 'no core') as part,
    {{ shares() }}
from {{ ref('sites') }}
where is_in_scope and pages > 0 and out_sites is not null
group by part
