select 'pages' as measure
from {{ ref('sites') }}
having coalesce(sum(pages), 0) != (select count(*) from {{ ref('pages') }})
