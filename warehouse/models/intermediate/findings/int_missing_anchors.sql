with pages as not materialized (
    select * from {{ ref('int_judged_pages') }}
    where period_number = {{ latest_period() }} and round is not null
),

captures as not materialized (
    select
        captures.capture_number,
        captures.fetched_at,
        landed.fragment_links,
        landed.element_ids
    from {{ ref('stg_raw__capture_contents') }} as landed
    inner join {{ ref('int_captures') }} as captures
        on landed.part = captures.part and landed.part_row = captures.part_row
    where captures.is_page and captures.round is not null
),

-- Of every round, to tell since when a link has been there.
linked as not materialized (
    select
        capture_number,
        unnest(string_split(fragment_links, chr(10))) as link
    from captures
    where fragment_links is not null
),

-- Most are in menus and indexes, so there are far fewer of them than of links.
asked as (
    select
        links.link,
        substr(links.link, length(urls.url) + 2) as fragment,
        targets.key_id,
        targets.capture_number
    from (select distinct linked.link from linked) as links
    inner join {{ ref('int_urls') }} as urls on split_part(links.link, '#', 1) = urls.url
    left join {{ ref('int_redirect_ends') }} as redirects
        on urls.key_id = redirects.key_id and redirects.period_number = {{ latest_period() }}
    inner join pages as targets on coalesce(redirects.end_key_id, urls.key_id) = targets.key_id
    -- What these hold is not all that a reader sees.
    where not (
        targets.is_truncated or targets.is_shell or targets.has_fragment_routes or targets.is_soft_404
        or targets.refresh_to is not null or targets.has_password_field
    )
),

versions as materialized (
    select
        answers.key_id,
        answers.capture_number,
        answers.fetched_at
    from {{ ref('int_answers') }} as answers
    where answers.is_page and answers.round is not null and answers.key_id in (select asked.key_id from asked)
),

ids as (
    select
        versions.key_id,
        versions.capture_number,
        unnest(string_split(captures.element_ids, chr(10))) as fragment
    from captures
    inner join versions on captures.capture_number = versions.capture_number
),

-- Every page whose ids are known has the empty one.
found as (
    select
        key_id,
        fragment,
        max(capture_number) as last_capture
    from ids
    where fragment = '' or (key_id, fragment) in (select (asked.key_id, asked.fragment) from asked)
    group by key_id, fragment
),

missing as materialized (
    select
        asked.link,
        asked.fragment,
        min(versions.fetched_at) as missing_since
    from asked
    inner join found as known
        on asked.key_id = known.key_id and known.fragment = '' and asked.capture_number = known.last_capture
    left join found on asked.key_id = found.key_id and asked.fragment = found.fragment
    inner join versions
        on asked.key_id = versions.key_id and versions.capture_number > coalesce(found.last_capture, 0)
    group by asked.link, asked.fragment
)

select
    pages.key_id as source_key_id,
    missing.link as url,
    missing.fragment,
    greatest(missing.missing_since, min(answers.fetched_at)) as first_found_at
from linked
inner join missing on linked.link = missing.link
inner join {{ ref('int_answers') }} as answers on linked.capture_number = answers.capture_number
inner join pages on answers.key_id = pages.key_id
group by pages.key_id, pages.capture_number, missing.link, missing.fragment, missing.missing_since
having max(linked.capture_number) = pages.capture_number
