with captures as not materialized (
    select * from {{ ref('int_captures') }}
),

urls as not materialized (
    select * from {{ ref('int_urls') }}
),

connected_runs as (
    select distinct run_id from captures
    where status is not null
),

judged as (
    select
        captures.*,
        verdict_of(captures.outcome, captures.status, captures.is_page, connected_runs.run_id is not null) as verdict
    from captures
    left join connected_runs on captures.run_id = connected_runs.run_id
    where captures.kind = 'content' and not is_left_out(captures.outcome)
)

select
    judged.capture_number,
    judged.period_number,
    judged.round,
    judged.is_metadata_only and judged.derivation is null as is_metadata_only,  -- a WAT or a WET holds something
    judged.fetched_at,
    judged.outcome,
    judged.status,
    judged.verdict,
    judged.is_page,
    replaces_page(judged.verdict, judged.outcome, judged.media_type) as is_decisive,
    judged.is_requested
    or not (ends_with(judged.outcome, '_cap') or judged.outcome in ('address_guarded', 'port_guarded', 'dropped'))
        as is_check,
    urls.url_id,
    urls.key_id,
    onward.key_id as onward_key_id
from judged
inner join urls on judged.url = urls.url
left join urls as onward on coalesce(judged.redirect_to, judged.refresh_to) = onward.url
-- Nothing but a wall led there.
where not coalesce(judged.hops > 0 and not urls.is_content, false)
