with answers as (
    select * from {{ ref('int_answers') }}
    where is_check and outcome not in ('interrupted', 'not_requestable')
),

-- Until a round has checked a URL, what the earlier rounds found stands.
picked as (
    select
        periods.period_number,
        answers.key_id,
        max(answers.capture_number) filter (where answers.is_decisive) as deciding_capture,
        arg_max(
            answers.capture_number, (answers.period_number, answers.verdict != 'unknown', answers.capture_number)
        ) as latest_capture,
        min(answers.fetched_at) filter (where answers.verdict = 'alive') as first_alive_at,
        max(answers.fetched_at) filter (where answers.verdict = 'alive') as last_alive_at
    from {{ ref('int_periods') }} as periods
    inner join answers on periods.period_number >= answers.period_number
    group by periods.period_number, answers.key_id
)

select
    picked.*,
    latest.period_number as checked_period,
    latest.fetched_at as checked_at,
    latest.verdict,
    latest.outcome,
    latest.status,
    coalesce(deciding.url_id, latest.url_id) as url_id,
    coalesce(deciding.is_page, false) as is_page,
    coalesce(deciding.verdict = 'alive', false) as has_content,
    case when deciding.verdict = 'redirect' then deciding.onward_key_id end as redirect_key_id,
    case when deciding.is_page then deciding.onward_key_id end as refresh_key_id
from picked
inner join answers as latest on picked.latest_capture = latest.capture_number
left join answers as deciding on picked.deciding_capture = deciding.capture_number
