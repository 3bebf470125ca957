with standings as (
    select
        capture_number,
        bool_or(period_number = {{ latest_period() }}) as is_current,
        max(period_number) as period_number,
        arg_max_null(uncounted_reason, period_number) as uncounted_reason
    from {{ ref('int_judged_pages') }}
    group by capture_number
),

-- A version is described by the capture that `pages` shows, or else by its last.
versions as materialized (
    select
        seen.version_id,
        min(seen.fetched_at) as first_captured_at,
        max(seen.fetched_at) as last_captured_at,
        count(*) as captures,
        coalesce(
            max(seen.capture_number) filter (where standings.is_current),
            max(seen.capture_number) filter (where seen.is_held)
        ) as capture_number,
        coalesce(bool_or(standings.is_current), false) as is_current,
        count(standings.period_number) > 0 as is_judged,
        arg_max_null(standings.uncounted_reason, standings.period_number) as uncounted_reason
    from {{ ref('int_versions') }} as seen
    left join standings on seen.capture_number = standings.capture_number
    group by seen.version_id
),

described as materialized (
    select
        versions.version_id,
        urls.url,
        urls.site,
        versions.first_captured_at,
        versions.last_captured_at,
        versions.captures,
        versions.is_current,
        -- One that did not last to the end of its period was never weighed against the other pages.
        case
            when versions.is_judged then versions.uncounted_reason
            when soft_404s.capture_number is not null then 'soft_404'
            when is_action(urls.url) or is_machinery(urls.url) then 'utility'
        end as uncounted_reason,
        captures.is_noindex,
        captures.is_truncated,
        captures.media_type,
        captures.language,
        captures.detected_language,
        captures.bytes,
        captures.words,
        captures.title,
        versions.capture_number
    from versions
    inner join {{ ref('int_captures') }} as captures on versions.capture_number = captures.capture_number
    inner join {{ ref('int_urls') }} as urls on captures.url = urls.url
    left join {{ ref('int_soft_404s') }} as soft_404s on versions.capture_number = soft_404s.capture_number
)

select
    described.* exclude (capture_number),
    texts.text
from {{ ref('int_contents') }} as texts
inner join described on texts.capture_number = described.capture_number
where not described.is_current
union all
select
    * exclude (capture_number),
    null as text
from described
where is_current
