select
    format,
    sum(bytes)::bigint as bytes,
    count(words) as opened,
    count(title) as titled,
    if(format = 'pdf', count(*) filter (where is_tagged), null) as tagged,
    {{ shares() }}
from {{ ref('int_documents') }}
where period_number = {{ latest_period() }} and is_in_scope
group by format
