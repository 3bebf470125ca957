{# What several periods found of a URL, from what each did. #}
{% set over_periods = {
    'any_deciding': 'max(any_deciding)',
    'any_latest': 'arg_max(any_latest, last_capture)',
    'held_deciding': 'max(held_deciding)',
    'held_latest': 'arg_max(held_latest, last_capture)',
    'held_content': 'max(held_content)',
    'first_alive_at': 'min(first_alive_at)',
    'last_alive_at': 'max(last_alive_at)',
} %}

with answers as not materialized (
    select
        *,
        -- Of one period's tries at a URL, a firm answer counts before a later failure.
        if(verdict = 'unknown', 0, 1::bigint << 32) + capture_number as recency
    from {{ ref('int_answers') }}
    where is_check and outcome not in ('interrupted', 'not_requestable')
),

periods as (
    select * from {{ ref('int_periods') }}
),

earlier as (
    select max(last_round) as last_round from periods
    where not is_latest
),

own as materialized (
    select
        period_number,
        round,
        key_id,
        max(capture_number) as last_capture,
        max(capture_number) filter (where is_decisive) as any_deciding,
        arg_max(capture_number, recency) as any_latest,
        max(capture_number) filter (where is_decisive and not is_metadata_only) as held_deciding,
        arg_max(capture_number, recency) filter (where not is_metadata_only) as held_latest,
        max(capture_number) filter (where is_decisive and not is_metadata_only and verdict = 'alive') as held_content,
        min(fetched_at) filter (where verdict = 'alive') as first_alive_at,
        max(fetched_at) filter (where verdict = 'alive') as last_alive_at
    from answers
    group by period_number, round, key_id
),

-- Until a round has checked a URL, what the earlier rounds found stands.
standing as (
    select
        key_id,
        {% for name, aggregate in over_periods.items() %}
            {{ aggregate }} over so_far as {{ name }},
        {% endfor %}
        round,
        lead(round, 1, 2147483647) over so_far as next_round
    from own
    where round <= (select earlier.last_round from earlier)
    window so_far as (partition by key_id order by round)
),

gathered as (
    select  -- noqa: AM07
        {% for name, aggregate in over_periods.items() %}
            {{ aggregate }} as {{ name }},
        {% endfor %}
        key_id,
        {{ latest_period() }} as period_number
    from own
    group by key_id
    union all by name
    select own.* exclude (round, last_capture)
    from own
    inner join periods on own.period_number = periods.period_number
    where own.round is null and not periods.is_latest
    union all by name
    select
        spans.* exclude (round, next_round, until_round),
        periods.period_number
    from (
        select
            *,
            unnest(range(round, least(next_round, (select earlier.last_round + 1 from earlier)))) as until_round
        from standing
    ) as spans
    inner join periods on spans.until_round = periods.last_round
    where not periods.is_latest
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
    latest.round is null as is_archived,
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
