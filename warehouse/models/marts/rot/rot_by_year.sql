with checked as (
    {{ checks_by_site('panel, round, year') }}
)

select
    panel,
    round,
    year,
    {{ rot_counts() }}
from checked
group by panel, round, year
