select
    reason,
    count(distinct site) as sites,
    {{ shares() }}
from {{ ref('unread') }}
group by reason
