with captures as not materialized (
    select * from {{ ref('int_captures') }}
),

urls as not materialized (
    select * from {{ ref('int_urls') }}
),

-- A resolver that is cut off may deny every name, so a denial counts only if the run reached some server.
connected_runs as (
    select distinct run_id from captures
    where status is not null
),

judged as (
    select
        captures.*,
        case
            when captures.is_page or captures.outcome in ('ok', 'not_modified', 'unresolved_revisit')
                then 'alive'
            when captures.outcome = 'redirect' then 'redirect'
            when captures.status in (404, 410) or captures.outcome = 'redirect_loop' then 'dead'
            when captures.outcome = 'no_such_host' and connected_runs.run_id is not null then 'dead'
            when captures.status in (401, 402, 403, 407, 429, 451, 999) then 'blocked'
            when captures.outcome = 'robots_disallowed' then 'blocked'
            else 'unknown'
        end as verdict
    from captures
    left join connected_runs on captures.run_id = connected_runs.run_id
    where captures.kind = 'content'
)

select
    judged.capture_number,
    judged.period_number,
    judged.round,
    judged.year_bit,
    judged.is_metadata_only,
    judged.fetched_at,
    judged.outcome,
    judged.status,
    judged.verdict,
    judged.is_page,
    judged.verdict in ('alive', 'redirect', 'dead') and judged.outcome != 'not_modified'
    and not (judged.outcome = 'unresolved_revisit' and judged.media_type is null) as is_decisive,
    judged.is_requested
    or not (ends_with(judged.outcome, '_cap') or judged.outcome in ('address_guarded', 'port_guarded'))
        as is_check,
    urls.url_id,
    urls.key_id,
    onward.key_id as onward_key_id
from judged
inner join urls on judged.url = urls.url
left join urls as onward on coalesce(judged.redirect_to, judged.refresh_to) = onward.url
