{{ config(materialized='view') }}

-- Within a round the living are settled first, so ages go by its start, and a round that was stopped is left out.
with aged as (
    select
        *,
        (epoch(started_at) - epoch(seen_at)) / 86400 as days
    from {{ ref('int_rot_verdicts') }}
    where verdict in ('alive', 'dead') and ending = 'finished' and days >= 1
),

-- A URL that comes back was not dead.
decided as (
    select
        *,
        coalesce(max(days) filter (where verdict = 'alive') over (partition by panel, url, seen_at), 0) as alive_days
    from aged
)

select
    panel,
    url,
    seen_at,
    site,
    is_home,
    round(alive_days) / 365.25 as alive_age,
    greatest(round(coalesce(min(days) filter (where days > alive_days), 'infinity')), round(alive_days) + 1)
    / 365.25 as dead_age
from decided
group by panel, url, seen_at, site, is_home, alive_days
