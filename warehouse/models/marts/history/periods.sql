with captures as (
    select
        period_number,
        count(*) as captures,
        count(*) filter (where is_metadata_only) as captures_without_content
    from {{ ref('int_captures') }}
    where is_requested
    group by period_number
),

sizes as (
    select
        period_number,
        sum(bytes)::bigint as bytes
    from {{ ref('int_successes') }}
    group by period_number
)

select
    periods.period,
    periods.period_number,
    periods.year,
    periods.previous_number,
    periods.started_at,
    periods.ended_at,
    periods.is_finished,
    coalesce(captures.captures, 0) as captures,
    coalesce(captures.captures_without_content, 0) as captures_without_content,
    sizes.bytes
from {{ ref('int_periods') }} as periods
left join captures on periods.period_number = captures.period_number
left join sizes on periods.period_number = sizes.period_number
where periods.period is not null
