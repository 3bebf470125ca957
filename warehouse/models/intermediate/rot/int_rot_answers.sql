with probes as (
    select * from {{ ref('stg_raw__probes') }}
),

runs as (
    select
        *,
        options ->> 'source' as source,
        (options ->> 'random_seed')::bigint as random_seed
    from {{ ref('stg_raw__runs') }}
    where kind = 'rot'
),

endings as (
    select
        coalesce(options ->> 'goes_on_with', run_id) as round_id,
        arg_max(ending, started_at) as ending
    from runs
    group by round_id
),

members as (
    select * from {{ ref('stg_raw__panels') }}
),

checks as (
    select * from {{ ref('stg_raw__checks') }}
),

rounds as (
    select
        runs.run_id as round_id,
        runs.source,
        runs.started_at,
        endings.ending,
        concat(runs.options ->> 'panel', if(runs.random_seed = 1, '', ' (seed ' || runs.random_seed || ')')) as panel,
        (row_number() over (partition by panel order by runs.started_at))::integer as round
    from runs
    inner join endings on runs.run_id = endings.round_id
    semi join checks on runs.run_id = checks.round_id
),

-- Proof that our own network worked: some server answered this run, and did so again afterwards.
answered as (
    select
        run_id,
        max(fetched_at) as last_at
    from probes
    where status is not null and kind != 'timemap'
    group by run_id
),

throttlers as (
    select distinct regexp_extract(url, '^[^/]*//[^/?]*') as origin from probes
    where status = 429
),

old_pages as (
    select
        url,
        fetched_at,
        capture_number
    from {{ ref('int_captures') }}
    where is_page and not is_metadata_only and not is_truncated and url in (select members.url from members)
),

-- A second try that could not be made leaves the first one standing.
tried as (
    select
        checks.*,
        firsts.outcome as first_outcome,
        firsts.status as first_status,
        coalesce(seconds.outcome not in ('host_resting', 'interrupted'), false) as was_tried_twice,
        if(was_tried_twice, checks.second_id, checks.first_id) as probe_id
    from checks
    inner join probes as firsts on checks.first_id = firsts.capture_id
    left join probes as seconds on checks.second_id = seconds.capture_id
)

select
    rounds.*,
    members.url,
    members.old_ssdeep,
    members.seen_at::timestamp as seen_at,
    case
        when members.has_capture or year(old_pages.fetched_at) = year(members.seen_at) then old_pages.capture_number
    end as old_capture,
    tried.probe_id,
    tried.first_outcome,
    tried.first_status,
    tried.was_tried_twice,
    tried.sibling_url,
    tried.sibling_id,
    siblings.url as sibling_final_url,
    ends.fetched_at as checked_at,
    ends.url as final_url,
    ends.outcome as fetch_outcome,
    ends.status,
    ends.hops,
    ends.outcome = 'host_resting' and throttlers.origin is not null as was_told_to_wait,
    ends.words,
    ends.title,
    ends.has_password_field,
    ends.capture_id in (select walls.capture_id from {{ ref('int_walls') }} as walls) as shows_a_wall,
    coalesce(ends.status between 200 and 299 and (ends.is_settled or ends.is_page), false) as is_success,
    ends.status is not null or coalesce(answered.last_at > ends.fetched_at, false) as has_network,
    row_number() over (order by rounds.round_id, members.url, members.seen_at) as check_number
from members
inner join rounds on members.round_id = rounds.round_id
inner join tried on members.round_id = tried.round_id and members.url = tried.url
inner join probes as ends on tried.probe_id = ends.capture_id
left join probes as siblings on tried.sibling_id = siblings.capture_id
left join throttlers on regexp_extract(ends.url, '^[^/]*//[^/?]*') = throttlers.origin
left join answered on ends.run_id = answered.run_id
asof left join old_pages
    on members.url = old_pages.url and coalesce(members.seen_at::timestamp, '1970-01-01') >= old_pages.fetched_at
