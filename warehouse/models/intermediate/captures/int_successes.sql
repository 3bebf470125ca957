{{ config(materialized='view') }}

-- A 304 says that the URL still gives what it last gave, so it counts as that.
with captures as not materialized (
    select
        capture_number,
        period_number,
        url,
        round is null as is_imported,
        outcome,
        status,
        bytes,
        {{ served_type('landed') }} as served_type,
        detected_type,
        pronom_id,
        format_name,
        format_version
    from {{ ref('int_captures') }} as landed
    where is_requested
),

unmodified as (
    select * from captures
    where status = 304
),

confirmed as (
    select * from captures
    where status = 200 and outcome != 'wall' and url in (select unmodified.url from unmodified)
)

select * from captures  -- noqa: AM07
where status between 200 and 299
union all
select confirmed.* replace (unmodified.capture_number as capture_number, unmodified.period_number as period_number)
from unmodified
asof join confirmed
    on
        unmodified.url = confirmed.url and unmodified.is_imported = confirmed.is_imported
        and unmodified.capture_number > confirmed.capture_number
