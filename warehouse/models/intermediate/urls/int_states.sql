with answers as (
    select
        *,
        -- Of one period's tries at a URL, a firm answer counts before a later failure.
        (max(capture_number) over (partition by key_id, period_number), verdict != 'unknown', capture_number) as recency
    from {{ ref('int_answers') }}
    where is_check and outcome not in ('interrupted', 'not_requestable')
),

-- Until a round has checked a URL, what the earlier rounds found stands.
gathered as (
    select
        periods.period_number,
        answers.key_id,
        max(answers.capture_number) filter (where answers.is_decisive) as any_deciding,
        arg_max(answers.capture_number, answers.recency) as any_latest,
        max(answers.capture_number) filter (where answers.is_decisive and not answers.is_metadata_only)
            as held_deciding,
        arg_max(answers.capture_number, answers.recency) filter (where not answers.is_metadata_only) as held_latest,
        max(answers.capture_number) filter (
            where answers.is_decisive and not answers.is_metadata_only and answers.verdict = 'alive'
        ) as held_content,
        min(answers.fetched_at) filter (where answers.verdict = 'alive') as first_alive_at,
        max(answers.fetched_at) filter (where answers.verdict = 'alive') as last_alive_at
    from {{ ref('int_periods') }} as periods
    inner join answers on {{ is_within('answers.round', 'answers.year_bit') }}
    group by periods.period_number, answers.key_id
),

-- A row from an index never replaces a capture with content.
picked as (
    select
        period_number,
        key_id,
        first_alive_at,
        last_alive_at,
        if(held_deciding = held_content, held_deciding, any_deciding) as deciding_capture,
        if(held_deciding = held_content, held_latest, any_latest) as latest_capture
    from gathered
)

select
    picked.*,
    latest.period_number as checked_period,
    latest.fetched_at as checked_at,
    soft_404s.capture_number is not null as is_soft_404,
    if(is_soft_404 and latest.verdict = 'alive', 'dead', latest.verdict) as verdict,
    if(is_soft_404 and latest.verdict = 'alive', 'soft_404', latest.outcome) as outcome,
    latest.status,
    coalesce(deciding.url_id, latest.url_id) as url_id,
    coalesce(deciding.is_page, false) as is_page,
    coalesce(deciding.verdict = 'alive', false) as has_content,
    case when deciding.verdict = 'redirect' then deciding.onward_key_id end as redirect_key_id,
    case when deciding.is_page then deciding.onward_key_id end as refresh_key_id
from picked
inner join answers as latest on picked.latest_capture = latest.capture_number
left join answers as deciding on picked.deciding_capture = deciding.capture_number
left join {{ ref('int_soft_404s') }} as soft_404s on picked.deciding_capture = soft_404s.capture_number
