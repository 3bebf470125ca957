with states as (
    select * from {{ ref('int_states') }}
    where period_number = {{ latest_period() }}
),

urls as not materialized (
    select * from {{ ref('int_urls') }}
),

checks as (
    select * from {{ ref('int_link_checks') }}
),

redirects as (
    select * from {{ ref('int_redirect_ends') }}
    where period_number = {{ latest_period() }} and key_id not in (select checks.key_id from checks)
),

soft_404_answers as (
    select
        states.key_id,
        answers.fetched_at,
        soft_404s.capture_number is not null as is_soft_404,
        max(answers.fetched_at) filter (where soft_404s.capture_number is null) over (partition by states.key_id)
            as last_well_at
    from states
    inner join {{ ref('int_answers') }} as answers on states.key_id = answers.key_id
    left join {{ ref('int_soft_404s') }} as soft_404s on answers.capture_number = soft_404s.capture_number
    where states.outcome = 'soft_404' and answers.is_decisive and answers.capture_number <= states.deciding_capture
),

-- Since it last answered well.
first_failures as (
    select
        states.key_id,
        min(answers.fetched_at) as failed_at
    from states
    inner join {{ ref('int_answers') }} as answers on states.key_id = answers.key_id
    where
        states.outcome != 'soft_404' and answers.verdict = states.verdict
        and answers.fetched_at > coalesce(states.last_alive_at, '-infinity')
    group by states.key_id
    union all
    select
        key_id,
        min(fetched_at) as failed_at
    from soft_404_answers
    where is_soft_404 and fetched_at >= coalesce(last_well_at, '-infinity')
    group by key_id
),

-- Where `rot --links` has checked a link's end, that is the newer word.
fates as (
    select
        key_id,
        final_url,
        verdict,
        outcome,
        http_status as status,
        failed_at
    from checks
    union all
    select
        states.key_id,
        urls.url as final_url,
        states.verdict,
        states.outcome,
        states.status,
        first_failures.failed_at
    from states
    inner join urls on states.url_id = urls.url_id
    inner join first_failures on states.key_id = first_failures.key_id
    anti join checks on states.key_id = checks.key_id
),

broken_targets as (
    select
        urls.url,
        if(redirects.is_loop or fates.outcome = 'redirect_loop', null, fates.final_url) as final_url,
        if(redirects.is_loop, 'dead', fates.verdict) as verdict,
        if(redirects.is_loop, 'redirect_loop', fates.outcome) as outcome,
        fates.status,
        fates.failed_at
    from urls
    left join redirects on urls.key_id = redirects.key_id
    inner join fates on coalesce(redirects.end_key_id, urls.key_id) = fates.key_id
    where redirects.is_loop or fates.verdict in ('dead', 'unknown')
),

broken as (
    select
        links.capture_number,
        links.position,
        links.url,
        links.anchor,
        targets.* exclude (url)
    from {{ ref('int_links') }} as links
    left join broken_targets as targets on links.url = targets.url
    where links.kind = 'invalid' or (targets.url is not null and links.kind not in ('mapped', 'sitemap'))
)

select
    sources.url as source_url,
    broken.position,
    broken.url as target_url,
    broken.anchor,
    broken.final_url,
    coalesce(broken.verdict, 'dead') as verdict,
    coalesce(broken.outcome, 'invalid_url') as outcome,
    broken.status,
    coalesce(broken.failed_at, captures.fetched_at) as first_broken_at,
    sources.site
from broken
inner join states on broken.capture_number = states.deciding_capture and states.has_content
inner join urls as sources on states.url_id = sources.url_id
inner join {{ ref('int_captures') }} as captures on broken.capture_number = captures.capture_number
