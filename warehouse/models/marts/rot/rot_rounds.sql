with rounds as (
    select distinct
        panel,
        round,
        source,
        started_at,
        ending in ('finished', 'offline') as is_finished,
        ending = 'offline' as is_offline
    from {{ ref('int_rot_answers') }}
),

checked as (
    {{ checks_by_site('panel, round') }}
),

counted as (
    select
        panel,
        round,
        {{ rot_counts() }}
    from checked
    group by panel, round
)

select
    rounds.*,
    counted.* exclude (panel, round)
from rounds
inner join counted on rounds.panel = counted.panel and rounds.round = counted.round
