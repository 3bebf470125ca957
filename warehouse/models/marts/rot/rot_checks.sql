with verdicts as (
    select * from {{ ref('int_rot_verdicts') }}
),

found as (
    select
        verdicts.check_number,
        -- The best match; of equals, the one seen last.
        arg_max(captures.url, (round(matches.likeness, 2), captures.capture_number)) as url
    from verdicts
    inner join {{ ref('int_rot_found') }} as matches on verdicts.old_capture = matches.old_capture
    inner join {{ ref('int_captures') }} as captures on matches.found_capture = captures.capture_number
    where (verdicts.verdict = 'dead' or verdicts.drift = 'unrecognisable') and verdicts.url != captures.url
    group by verdicts.check_number
),

copies as (
    select
        verdicts.check_number,
        unnest(holdings.copies) as memento,
        coalesce(verdicts.seen_at, verdicts.checked_at) as wanted_at
    from verdicts
    inner join {{ ref('stg_raw__holdings') }} as holdings
        on verdicts.round_id = holdings.round_id and verdicts.url = holdings.url
    where verdicts.verdict = 'dead'
),

nearest as (
    select
        check_number,
        arg_min(memento, (abs(epoch(struct_extract(memento, 'captured_at')) - epoch(wanted_at)), memento)) as memento
    from copies
    group by check_number
),

cited as (
    select
        links.target_url as url,
        count(distinct links.source_url) as pages,
        arg_min(links.source_url, (length(links.source_url), links.source_url)) as example_url
    from {{ ref('links') }} as links
    where
        links.target_url in (select verdicts.url from verdicts)
        and links.source_url != links.target_url and not links.is_from_live_search
    group by links.target_url
)

select
    verdicts.panel,
    verdicts.round,
    verdicts.url,
    verdicts.site,
    year(verdicts.seen_at)::integer as year,
    verdicts.seen_at,
    verdicts.checked_at,
    verdicts.age_years,
    verdicts.is_home,
    verdicts.outcome,
    verdicts.verdict,
    verdicts.reason,
    verdicts.is_soft_404,
    verdicts.fetch_outcome,
    verdicts.status,
    verdicts.final_url,
    verdicts.old_ssdeep,
    verdicts.new_ssdeep,
    verdicts.ssdeep_score,
    verdicts.drift,
    verdicts.likeness,
    case
        when verdicts.verdict = 'alive' then coalesce(verdicts.drift != 'unrecognisable', verdicts.ssdeep_score > 0)
    end as is_recognisable,
    found.url as found_at,
    struct_extract(nearest.memento, 'url') as memento_url,
    struct_extract(nearest.memento, 'captured_at')::timestamp as memento_at,
    coalesce(cited.pages, 0) as cited_by,
    cited.example_url as example_source_url
from verdicts
left join found on verdicts.check_number = found.check_number
left join nearest on verdicts.check_number = nearest.check_number
left join cited on verdicts.url = cited.url
