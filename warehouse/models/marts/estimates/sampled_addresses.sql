with texts as (
    select
        capture_id,
        arg_min(left(text, 5000), part) as text
    from {{ ref('stg_raw__probe_contents') }}
    where text is not null and capture_id in (select draws.capture_id from {{ ref('stg_raw__draws') }} as draws)
    group by capture_id
),

tries as (
    select
        draws.*,
        probes.status,
        probes.title,
        case
            when probes.status = 200 then 'ok'
            when probes.outcome in ('robots_disallowed', 'wall') then 'closed'
            when probes.status is null and probes.outcome = 'refused' then 'refused'
            when probes.status is null and probes.outcome in ('timeout', 'unreachable') then 'unreached'
            else 'other'
        end as answer,
        case
            when coalesce(probes.status, 0) != 200 then null
            when probes.words < 400 and {{ offers_its_domain('probes.title', 'texts.text') }} then 'parked'
            when {{ is_default_page('probes.title', 'texts.text') }} then 'default'
            else 'content'
        end as page
    from {{ ref('stg_raw__draws') }} as draws
    inner join {{ ref('stg_raw__probes') }} as probes on draws.capture_id = probes.capture_id
    left join texts on draws.capture_id = texts.capture_id
    where probes.outcome != 'interrupted'
),

-- An address counts once, for the port that gave most.
best as (
    select * from tries
    qualify
        row_number() over (
            partition by run_id, position, is_second_try
            order by
                list_position(['ok', 'closed', 'other', 'refused', 'unreached'], answer),
                list_position(['content', 'parked', 'default'], page),
                port
        ) = 1
)

select
    tried.run_id,
    tried.position,
    tried.address,
    tried.answer,
    tried.port,
    tried.status,
    tried.title,
    tried.page,
    tried.name,
    list_first(tried.peers) as lowest_address,
    tried.answer in ('ok', 'closed') and coalesce(list_first(tried.peers), tried.address) = tried.address as is_server,
    again.answer as second_answer
from best as tried
left join best as again on tried.run_id = again.run_id and tried.position = again.position and again.is_second_try
where not tried.is_second_try
-- Refusals finish first, so of a run that was stopped only the unbroken start of the draw is a random sample.
qualify tried.position = row_number() over (partition by tried.run_id order by tried.position)
