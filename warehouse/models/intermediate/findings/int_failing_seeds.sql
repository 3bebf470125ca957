with seeds as (
    select
        url,
        bool_or(is_bare) as is_bare
    from {{ ref('stg_raw__seeds') }}
    where from_url is null
    group by url
),

urls as not materialized (
    select * from {{ ref('int_urls') }}
),

states as not materialized (
    select * from {{ ref('int_states') }}
    where period_number = {{ latest_period() }} and not is_archived
),

-- A host typed without a scheme is tried in several spellings, and any will do.
spellings as (
    select
        url as seed_url,
        url
    from seeds
    union
    select
        seeds.url as seed_url,
        tried.url
    from seeds
    inner join {{ ref('int_captures') }} as tried on loose_key(seeds.url) = loose_key(tried.url)
    where seeds.is_bare and tried.depth = 0 and tried.round is not null
),

ended as (
    select
        spellings.seed_url,
        starts.site,
        starts.host,
        starts.url,
        ends.url as final_url,
        states.key_id,
        states.status,
        states.checked_at,
        if(redirects.is_loop, 'dead', states.verdict) as verdict,
        if(redirects.is_loop, 'redirect_loop', states.outcome) as outcome
    from spellings
    inner join urls as starts on spellings.url = starts.url
    inner join states as own on starts.key_id = own.key_id
    -- A seed that fails now no longer leads where it once did.
    left join {{ ref('int_redirect_ends') }} as redirects
        on own.key_id = redirects.key_id and own.period_number = redirects.period_number and own.verdict != 'unknown'
    inner join states on coalesce(redirects.end_key_id, starts.key_id) = states.key_id
    inner join urls as ends on states.url_id = ends.url_id
),

-- The spelling that came furthest speaks for the seed.
judged as (
    select * from ended
    qualify row_number() over (
        partition by seed_url
        order by verdict in ('dead', 'unknown'), status is null, outcome = 'no_such_host', url != seed_url, url
    ) = 1
),

-- Since it last gave a page, a redirect or a refusal.
failures as (
    select
        key_id,
        fetched_at
    from {{ ref('int_answers') }}
    where round is not null and key_id in (select judged.key_id from judged)
    qualify fetched_at > coalesce(
        max(fetched_at) filter (where verdict not in ('dead', 'unknown')) over (partition by key_id), '-infinity'
    )
)

select
    judged.site,
    judged.host,
    judged.url,
    judged.final_url,
    judged.verdict,
    judged.outcome,
    judged.status,
    coalesce(min(failures.fetched_at), min(judged.checked_at)) as found_at
from judged
left join failures on judged.key_id = failures.key_id
where judged.verdict in ('dead', 'unknown')
group by all
