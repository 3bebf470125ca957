with recursive sheet_contents as (
    select
        capture_id,
        any_value(resources) as resources
    from {{ ref('stg_raw__probe_contents') }}
    where media_type = 'text/css'
    group by capture_id
    union all
    select
        captures.capture_id,
        landed.resources
    from {{ ref('stg_raw__capture_contents') }} as landed
    inner join {{ ref('int_captures') }} as captures
        on landed.part = captures.part and landed.part_row = captures.part_row
    where landed.media_type = 'text/css' and captures.media_type = 'text/css'
),

-- A sample's probes belong to no round, and stay apart.
asked as not materialized (
    select
        probes.* replace (if(walls.capture_id is null, probes.outcome, 'wall') as outcome),
        probes.probed_round as round,
        false as is_metadata_only
    from {{ ref('stg_raw__probes') }} as probes
    left join {{ ref('int_walls') }} as walls on probes.capture_id = walls.capture_id
    where probes.kind = 'resource' and probes.probed_round is not null
    union all by name
    select * from {{ ref('int_captures') }}
    where kind = 'resource' or (kind = 'content' and (is_requested or outcome = 'robots_disallowed'))
),

captures as not materialized (
    select
        *,
        round is null as is_archived,
        {{ resource_key('url', 'is_archived') }} as key
    from asked
    where outcome != 'interrupted'
),

leads as materialized (
    select
        key,
        is_archived,
        redirect_to as url
    from captures
    where redirect_to is not null
    union
    select
        captures.key,
        captures.is_archived,
        unnest(list_transform(sheet_contents.resources, lambda resource: struct_extract(resource, 'url'))) as url
    from captures
    inner join sheet_contents on captures.capture_id = sheet_contents.capture_id
),

reached as (
    select distinct
        url,
        is_archived
    from {{ ref('int_embeds') }}
    union
    select
        leads.url,
        leads.is_archived
    from leads
    inner join reached
        on
            leads.key = {{ resource_key('reached.url', 'reached.is_archived') }}
            and leads.is_archived = reached.is_archived
),

wanted as materialized (
    select
        *,
        {{ resource_key('url', 'is_archived') }} as key
    from reached
),

connected_runs as (
    select distinct run_id from asked
    where status is not null
),

judged as (
    select
        captures.capture_id,
        captures.key,
        captures.is_archived,
        captures.round,
        captures.kind,
        captures.fetched_at,
        captures.outcome,
        captures.status,
        captures.redirect_to,
        captures.media_type,
        captures.bytes,
        captures.is_metadata_only,
        captures.has_doctype or captures.title is not null as is_html,
        verdict_of(
            captures.outcome, captures.status, captures.is_page or captures.is_truncated,
            connected_runs.run_id is not null
        ) as verdict,
        replaces_page(verdict, captures.outcome, captures.media_type) as is_decisive
    from captures
    semi join wanted on captures.key = wanted.key and captures.is_archived = wanted.is_archived
    left join connected_runs on captures.run_id = connected_runs.run_id
),

-- A failure changes nothing that was known. An archive keeps an answer for each moment, and a crawl only its last.
standing as (
    select
        *,
        if(is_archived, null, max(fetched_at) filter (where outcome = 'not_modified') over same_url) as confirmed_at
    from judged
    window same_url as (partition by key, is_archived)
    qualify
        (is_decisive, not is_metadata_only) = max((is_decisive, not is_metadata_only)) over same_url
        and row_number() over (
            partition by key, is_archived, if(is_archived, fetched_at, null)
            order by
                is_decisive desc, is_metadata_only asc, round desc, kind = 'resource' desc, fetched_at desc,
                verdict = 'alive' desc, capture_id asc
        ) = 1
),

spans as (
    select
        *,
        fetched_at - (fetched_at - lag(fetched_at) over in_time) / 2 as nearest_from,
        lead(fetched_at) over in_time - (lead(fetched_at) over in_time - fetched_at) / 2 as nearest_until
    from standing
    window in_time as (partition by key, is_archived order by fetched_at)
),

answers as materialized (
    select
        wanted.url,
        wanted.is_archived,
        spans.* exclude (key, is_archived, nearest_from, nearest_until),
        coalesce(spans.nearest_from, '-infinity') as nearest_from,
        coalesce(spans.nearest_until, 'infinity') as nearest_until,
        (row_number() over ())::integer as answer_id
    from wanted
    left join spans on wanted.key = spans.key and wanted.is_archived = spans.is_archived
),

walked as (
    select
        answer_id,
        is_archived,
        fetched_at,
        redirect_to,
        answer_id as end_id,
        0 as hops
    from answers
    where verdict = 'redirect'
    union all
    select
        walked.answer_id,
        walked.is_archived,
        walked.fetched_at,
        if(answers.verdict = 'redirect', answers.redirect_to, null) as redirect_to,
        answers.answer_id as end_id,
        walked.hops + 1 as hops
    from walked
    inner join answers
        on walked.redirect_to = answers.url and {{ is_nearest('answers', 'walked.is_archived', 'walked.fetched_at') }}
    where walked.hops <= 20
),

walk_ends as (
    select
        answer_id,
        arg_max(end_id, hops) as end_id
    from walked
    group by answer_id
)

select
    answers.answer_id,
    answers.url,
    answers.is_archived,
    answers.nearest_from,
    answers.nearest_until,
    {{ host_of('answers.url') }} as host,
    nullif(ends.url, answers.url) as final_url,
    if(ends.verdict = 'redirect', 'dead', ends.verdict) as verdict,
    case
        when ends.verdict = 'redirect' then 'redirect_loop'
        when ends.verdict is null and answers.is_archived then 'not_in_archive'
        else ends.outcome
    end as outcome,
    ends.status,
    ends.media_type,
    if(ends.verdict = 'alive', ends.bytes, null) as bytes,
    coalesce(ends.verdict = 'alive' and ends.is_html, false) as is_html,
    greatest(ends.fetched_at, ends.confirmed_at) as checked_at,
    sheet_contents.resources
from answers
left join walk_ends on answers.answer_id = walk_ends.answer_id
inner join answers as ends on coalesce(walk_ends.end_id, answers.answer_id) = ends.answer_id
left join sheet_contents on ends.capture_id = sheet_contents.capture_id
