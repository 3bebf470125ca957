with rounds as (
    select
        'round ' || round as period,
        round as last_round,
        null::integer as year,
        min(started_at) as started_at,
        max(ended_at) as ended_at,
        coalesce(arg_max_null(untried, coalesce(ended_at, started_at)) = 0, false) as is_finished,
        false as is_only_indexed,
        max(max(coalesce(ended_at, started_at))) over (order by round) as sorted_at
    from {{ ref('int_page_runs') }}
    where round is not null
    group by round
),

imported as (
    select
        period_of(fetched_at) as period,
        null::integer as last_round,
        year(min(fetched_at))::integer as year,
        min(fetched_at) as started_at,
        max(fetched_at) as ended_at,
        null::boolean as is_finished,
        bool_and(is_indexed) as is_only_indexed,
        max(fetched_at) as sorted_at
    from {{ ref('stg_raw__captures') }}
    where round is null
    group by period_of(fetched_at)
),

both_kinds as (
    select * from rounds  -- noqa: AM07
    union all
    select * from imported
),

numbered as (
    select
        * exclude (sorted_at),
        (row_number() over (order by sorted_at, last_round))::integer as period_number
    from both_kinds
),

-- The last round holds the earlier ones, but an imported period only itself. Then the latest state is a row of its own.
latest as (
    select
        max(period_number) + 1 as period_number,
        max(last_round) as last_round,
        bool_and(is_only_indexed) as is_only_indexed
    from numbered
    having count(year) > 0 and count(*) > 1
),

compared as (
    select
        *,
        lag(period_number) over (partition by year is null order by period_number) as previous_number
    from numbered
    union all by name
    select * from latest
)

select
    *,
    period_number = max(period_number) over () as is_latest
from compared
