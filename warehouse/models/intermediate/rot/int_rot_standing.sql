{{ config(materialized='view') }}

with lost as (
    select
        url,
        checked_at
    from {{ ref('int_rot_verdicts') }}
    where verdict != 'unknown'
    qualify
        row_number() over (partition by url order by checked_at desc, seen_at desc) = 1
        and (verdict = 'dead' or drift = 'unrecognisable')
)

select pages.capture_number
from {{ ref('int_pages') }} as pages
anti join lost on pages.url = lost.url and pages.fetched_at < lost.checked_at
where pages.period_number = {{ latest_period() }} and pages.is_read
