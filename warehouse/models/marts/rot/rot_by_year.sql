select
    panel,
    round,
    year,
    {{ rot_counts() }}
from {{ ref('rot_checks') }}
group by panel, round, year
