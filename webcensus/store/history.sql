-- Views on raw/ for history.py. A key is a URL less its session id. Rows may be repeated after a kill.

-- A date in the future comes from a wrong clock, and says nothing of what came last or of what is owed.
create macro is_past(moment) as moment < now() + interval 10 minutes;

create view last_run as
select * from runs
where round is not null
order by round desc, is_past(started_at) desc, coalesce(ended_at, started_at) desc
limit 1;

create view run_before_this as
select * from runs
where run_id != getvariable('this_run')
order by is_past(started_at) desc, started_at desc, ended_at desc nulls last
limit 1;

create view runs_with_captures as
select distinct * from runs
where run_id in (select run_id from captures);

create view import_entries as
select * from imports
qualify filename = min(filename) over (partition by sha256, filters, run_id, records_read, is_last)
    and coalesce(reading, 0) = max(coalesce(reading, 0)) over (partition by sha256, filters)
order by records_read, "offset";

create view latest_seeds as
select * replace (
    -- A plain list of the same URLs takes no labels away.
    first(labels) over (partition by url, source, from_url order by cardinality(labels) > 0 desc, added_at desc) as labels
)
from seeds
qualify row_number() over (partition by url, source, from_url order by added_at desc) = 1
order by added_at, url;

-- The captures, with each wall taken back. history.py defines `walls`.
create view judged as
select captures.* replace (
    if(walls.capture_id is null, outcome, 'wall') as outcome,
    is_page and walls.capture_id is null as is_page,
    is_settled and walls.capture_id is null as is_settled,
    is_nofollow or walls.capture_id is not null as is_nofollow
)
from captures left join walls using (capture_id);

create view live as
select
    *,
    coalesce(url_key, url) as key,
    round = getvariable('this_round') as is_this_round,
    wants_rendering(getvariable('render'), url, media_type, is_shell, has_fragment_routes, scripts, words)
        as is_for_the_browser
from judged
where round is not null;

-- For each URL, the answer with content that stands.
create view standing as
with online as (select distinct run_id from captures where status is not null)
select capture_id from judged
left join round_ends('runs') using (round)
where kind = 'content' and not is_indexed and not is_revisit
    and replaces_page(verdict_of(outcome, status, is_page, run_id in (from online)), outcome, media_type)
qualify row_number() over (
    partition by coalesce(url_key, url)
    order by least(fetched_at, ends_by) desc, round desc, fetched_at desc, is_page desc
) = 1;

-- Those that rendered all that this one would.
create view rendering_runs as
select run_id from runs where json_extract_string(options, 'render') in ('all', getvariable('render'));

create view unrendered_keys as
select key from (
    select key, round, fetched_at, is_page and is_rendered is not true and is_for_the_browser as is_unrendered
    from live
    where getvariable('render') != 'none' and kind = 'content'
        and replaces_page(verdict_of(outcome, status, is_page), outcome, media_type)
)
qualify row_number() over (partition by key order by round desc, fetched_at desc) = 1 and is_unrendered;

-- This round's answers, less those for pages that were read plainly before `--render` was given.
create view this_round as
select * from live
where is_this_round and (key not in (from unrendered_keys) or run_id in (from rendering_runs));

create view settled_keys as
select unnest(list_append(settles, key)) as key from this_round
where is_settled and kind = 'content';

create view settled_sitemaps as
select distinct unnest(list_append(settles, key)) as key from live
where is_this_round and is_settled and kind = 'sitemap';

create view hidden_by_walls as
select url, kind, bool_or(is_requested) as is_requested from live
where is_this_round and outcome = 'wall' and kind != 'robots'
    and key not in (from settled_keys) and key not in (from settled_sitemaps)
group by all;

create macro onward_answers(starts) as table
with recursive answers as materialized (
    select key, onward_key, if(outcome = 'redirect', redirect_to, refresh_to) as target from live
    where is_this_round and is_settled and kind = 'content'
    qualify row_number() over (partition by key order by fetched_at desc) = 1 and target is not null
),

reached as (
    select key from query_table(starts)
    union
    select coalesce(onward_key, target) from answers inner join reached using (key)
)

select key, target from answers semi join reached using (key);

create view recorded_caps as
select distinct url, outcome from live
where is_this_round and not is_requested and (ends_with(outcome, '_cap') or outcome = 'needs_contact' or is_left_out(outcome));

create view pages_by_origin as
select
    regexp_extract(url, '^[^/]*//[^/?]*') as origin,
    count(distinct key) as pages
from this_round
where counts_as_page(is_page, outcome, document_state)
group by all;

create view documents_by_origin as
select
    regexp_extract(url, '^[^/]*//[^/?]*') as origin,
    count(distinct key) as documents
from live
where is_this_round and document_state is not null
group by all;

create view asked as
select * from captures where round is not null
union all by name
select * from probes;

create view rests as
select
    regexp_extract(url, '^[^/]*//[^/?]*') as origin,
    max(least(rest_until, fetched_at + interval 24 hours)) as rest_until
from asked
where rest_until is not null and is_past(fetched_at)
group by all;

-- The latest first.
create view answering_origins as
select regexp_extract(url, '^[^/]*//[^/?]*') as origin from asked
where status is not null and kind = 'robots'
group by all
order by max(fetched_at) desc
limit 1000;

-- The last answer for each robots.txt that was a file, a move to another, or word that there is none.
-- A host that has given only other answers for 30 days has withdrawn it.
create view earlier_robots as
with answers as materialized (
    select
        url, fetched_at, body, redirect_to,
        outcome != 'wall' and (
            status in (404, 410) or ends_with(redirect_to, 'robots.txt') or status in (301, 308)
            or (status = 200 and words is null)
        ) is true as is_real
    from asked
    where kind = 'robots' and is_settled
),

latest as (from answers where is_real qualify row_number() over (partition by url order by fetched_at desc) = 1)

select url, body, redirect_to from latest
anti join (select url, fetched_at as since from answers where fetched_at < now() - interval 30 days) as later
    on latest.url = later.url and latest.fetched_at < later.since
where redirect_to is not null or body is not null;

create view fresh_robots as
select url, outcome, status, redirect_to, media_type, stand_in, body, is_truncated, fetched_at from live
where kind = 'robots' and is_this_round and is_settled and fetched_at > now() - interval 24 hours
    and is_past(fetched_at) and status not in (302, 303, 307)
order by fetched_at;

-- None for a page that scripts draw, which can change while its HTML does not.
create view validators as
with answers as (
    select
        key, etag, last_modified, round, fetched_at, url, archive_file, record_id, payload_digest,
        coalesce(document_state not in ('site_cap', 'cut_short'), false) as was_document,
        -- A 304 would never bring the headers that format 1 did not land, and the inventory reads a home page's.
        was_document
        or (is_page and not is_truncated and (response_headers is not null or key not similar to '[^/]*//[^/]*/')
            and is_rendered is not true and not is_for_the_browser) as is_whole
    from live
    where kind = 'content' and replaces_page(verdict_of(outcome, status, is_page), outcome, media_type)
        and key not in (from settled_keys)
)

select * exclude (round, is_whole) from answers
qualify row_number() over (partition by key order by round desc, fetched_at desc) = 1
    and is_whole and coalesce(etag, last_modified) is not null
    -- In a WARC, "not modified" must refer to a record that holds the page.
    and (archive_file is not null or not exists (from last_run where (options ->> 'warc') = 'true'));

create view leads as
with linked as (
    select key as source, kind as source_kind, depth, vouches, unnest(links) as link from live
    where not is_nofollow
    union all
    select key as source, kind as source_kind, depth, vouches, unnest(relations) as link from live
    where not is_nofollow
)

select
    source,
    link.url,
    coalesce(link.key, link.url) as key,
    if(link.kind = 'sitemap', 'sitemap', 'content') as kind,
    case when link.kind = 'sitemap' then 0 when source_kind = 'content' then depth + 1 else 1 end as depth,
    0 as hops,
    source_kind = 'content' as is_link,
    source_kind = 'content' and vouches is not true and link.kind not in ('mapped', 'sitemap') as is_bred,
    link.kind = 'mapped' as is_mapped,
    link.is_nofollow,
    case when source_kind = 'robots' then source end as robots_url
from linked
where link.kind != 'invalid'
union all
select
    key as source,
    coalesce(redirect_to, refresh_to) as url,
    coalesce(onward_key, redirect_to, refresh_to) as key,
    kind,
    depth,
    hops + 1 as hops,
    false as is_link,
    false as is_bred,
    false as is_mapped,
    false as is_nofollow,
    null as robots_url
from live
where kind != 'robots' and is_settled and (outcome = 'redirect' or refresh_to is not null);

create view numbered_keys as
with known as (
    select key from leads
    union
    select key from live
)

select
    key,
    (row_number() over () - 1)::integer as id,
    key in (select coalesce(live.key, seeds.url) from seeds left join live using (url)) as is_seed
from known;

create macro numbered_edges(nodes) as table
select
    sources.id as source,
    targets.id as target,
    min(leads.is_link::integer) as length
from leads
inner join query_table(nodes) as sources on leads.source = sources.key
inner join query_table(nodes) as targets on leads.key = targets.key
where leads.is_link or leads.hops > 0
group by all;

create view resource_answers as
select *, round = getvariable('this_round') as is_this_round from probes
where kind = 'resource' and round is not null;

create view settled_resources as
select distinct unnest(list_append(settles, url)) as url from resource_answers
where is_this_round and is_settled;

create view refused_resources as
select distinct url, outcome from resource_answers
where is_this_round and not is_requested and not is_settled;

create view standing_resources as
select capture_id from resource_answers
where replaces_page(verdict_of(outcome, status), outcome, media_type)
qualify row_number() over (partition by url order by round desc, fetched_at desc) = 1;

create view resource_validators as
select url, etag, last_modified from resource_answers
semi join standing_resources using (capture_id)
where outcome = 'ok' and coalesce(etag, last_modified) is not null and url not in (from settled_resources);

-- Only what this round has read or seen unchanged counts, since a page's older versions may name files that are gone.
create view unsettled_resources as
with named as (
    select unnest(resources, recursive := true), 0 as depth, 0 as hops from live
    semi join standing using (capture_id)
    where is_page and key in (from settled_keys)
    union all by name
    select unnest(resources, recursive := true), coalesce(depth, 0) + 1 as depth, 0 as hops from resource_answers
    semi join standing_resources using (capture_id)
    where media_type = 'text/css' and url in (from settled_resources)
    union all by name
    select redirect_to as url, coalesce(depth, 0) as depth, hops + 1 as hops from resource_answers
    where is_this_round and is_settled and outcome = 'redirect'
),

wanted as (
    select url, min(depth) as depth, min(hops) as hops, bool_and(kind is not distinct from 'frame') as is_frame
    from named
    group by url
)

select regexp_extract(url, '^[^/]*//[^/?]*') as origin, * from wanted
anti join settled_resources using (url)
left join resource_validators using (url)
order by origin, depth, hops, is_frame, etag, last_modified, url;
