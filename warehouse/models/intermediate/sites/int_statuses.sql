with urls as not materialized (
    select * from {{ ref('int_urls') }}
),

states as not materialized (
    select * from {{ ref('int_states') }}
),

-- A host typed without a scheme is judged by whichever of its spellings answered.
respelt as (
    select
        typed.key_id,
        arg_max(arrivals.key_id, seeds.added_at) as end_key_id
    from {{ ref('stg_raw__seeds') }} as seeds
    inner join urls as typed on seeds.from_url = typed.url
    inner join urls as arrivals on seeds.url = arrivals.url
    group by typed.key_id
),

ended as (
    select
        states.period_number,
        states.checked_period,
        states.checked_at,
        states.is_archived,
        states.verdict,
        states.outcome,
        urls.host,
        urls.site,
        urls.path,
        urls.url,
        case
            when states.verdict = 'redirect' then redirects.end_key_id
            when states.status is null then coalesce(respelt.end_key_id, states.key_id)
            else states.key_id
        end as end_key_id
    from states
    inner join urls on states.url_id = urls.url_id
    left join {{ ref('int_redirect_ends') }} as redirects
        on states.period_number = redirects.period_number and states.key_id = redirects.key_id
    left join respelt on states.key_id = respelt.key_id
    where urls.is_content
    qualify states.checked_period = max(states.checked_period) over (
        partition by states.period_number, urls.host, urls.site
    )
),

judged as (
    select
        ended.*,
        ends.host as end_host,
        end_states.last_alive_at,
        ends.site != ended.site as is_elsewhere,
        not is_elsewhere and end_states.verdict = 'alive' as is_alive,
        is_alive and not (ended.is_archived or end_states.is_archived) as is_live,
        is_alive and parked.capture_number is not null as is_parked,
        end_states.verdict = 'blocked' as is_blocked,
        -- One missing page says nothing of its host, unless it is the home page.
        end_states.verdict = 'dead' and (ended.path = '/' or ended.outcome = 'no_such_host') as is_dead
    from ended
    inner join urls as ends on ended.end_key_id = ends.url_id
    left join states as end_states
        on ended.period_number = end_states.period_number and ended.end_key_id = end_states.key_id
    left join {{ ref('int_parked_pages') }} as parked on end_states.deciding_capture = parked.capture_number
)

select
    period_number,
    host,
    site,
    checked_period,
    max(checked_at) as checked_at,
    case
        when bool_or(is_parked) then 'parked'
        when bool_or(is_live) then 'live'
        when bool_or(is_alive) then 'archived'
        when bool_or(is_elsewhere) then 'elsewhere'
        when bool_or(is_blocked) then 'blocked'
        when bool_or(is_dead) then 'dead'
        else 'unknown'
    end as status,
    arg_min(end_host, (path != '/', end_host != host, url)) filter (
        where is_alive or is_elsewhere
    ) as final_host,
    max(last_alive_at) filter (where not coalesce(is_elsewhere, false)) as last_alive_at,
    bool_or(is_alive or is_elsewhere or (verdict = 'dead' and outcome != 'no_such_host')) as has_answered
from judged
group by period_number, host, site, checked_period
