select name
from {{ ref('statistics_by_period') }}
where unit = 'share' and value not between 0 and 1
