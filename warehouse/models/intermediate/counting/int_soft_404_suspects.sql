{{ config(materialized='view') }}

with checks as (
    select
        probes.*,
        runs.round,
        {{ host_of('probes.url') }} as host
    from {{ ref('stg_raw__probes') }} as probes
    inner join {{ ref('stg_raw__runs') }} as runs on probes.run_id = runs.run_id
    where
        probes.kind = 'soft_404_check' and (probes.words is not null or probes.status in (404, 410))
        -- A redirect may have led from a made-up URL to a real page.
        and (
            tells_bad_news(probes.title)
            or coalesce(if(probes.is_rendered, probes.refresh_to, null), probes.url)
            not in (select urls.url from {{ ref('int_urls') }} as urls)
        )
),

made_up as (
    select
        checks.*,
        landed.text,
        contains(lower(checks.title), regexp_extract(lower(checks.url), '([a-z0-9]{6,})[^/]*/?$', 1)) as is_echoing
    from {{ ref('stg_raw__probe_contents') }} as landed
    inner join checks on landed.capture_id = checks.capture_id and landed.part = checks.part
    where checks.words is not null and checks.status < 300
    qualify row_number() over (
        partition by checks.host, checks.title, landed.text, if(checks.is_rendered, checks.body_hash, null)
        order by checks.url
    ) = 1
),

-- Where a host's root leads is its home page, even if every other path gives that too.
homes as (
    select redirect_to as url from {{ ref('int_captures') }}
    where redirect_to is not null and regexp_matches(url, '^[^/]*//[^/]*/$')
),

pages as not materialized (
    select
        captures.*,
        {{ host_of('captures.url') }} as host
    from {{ ref('int_captures') }} as captures
    anti join homes on captures.url = homes.url
    where captures.kind = 'content' and captures.is_page and not captures.is_metadata_only and not captures.is_truncated
),

suspects as (
    select
        pages.capture_number,
        pages.url,
        pages.title,
        pages.scripts,
        pages.is_rendered,
        -- A route that draws just what a made-up one draws, and not for want of a script, its data or a login.
        pages.body_hash = made_up.body_hash and pages.missed_requests = 0
        and not (pages.is_shell or pages.has_password_field) as is_same_drawing,
        made_up.url as made_up_url,
        made_up.title as made_up_title,
        made_up.text as made_up_text,
        pages.body_hash = made_up.body_hash
        or (pages.words > 0 and pages.text_hash = md5(concat(made_up.title, chr(10), made_up.text))) as is_identical
    from pages
    inner join made_up on pages.host = made_up.host
    where
        abs(pages.words - made_up.words) <= 150
        and (pages.images <= made_up.images or tells_bad_news(pages.title))
        and (
            made_up.is_echoing
            or regexp_replace(pages.title, '\w*\d\w*', '', 'g')
            is not distinct from regexp_replace(made_up.title, '\w*\d\w*', '', 'g')
        )
    union all by name
    select
        pages.capture_number,
        pages.url,
        pages.title
    from pages
    anti join checks on pages.host = checks.host and coalesce(pages.round = checks.round, pages.run_id = checks.run_id)
    where pages.words <= 1000 and tells_bad_news(pages.title)
)

select
    suspects.*,
    contents.text,
    contents.body,
    contents.media_type,
    contents.charset
from {{ ref('int_contents') }} as contents
inner join suspects on contents.capture_number = suspects.capture_number
