with recursive answers as not materialized (
    select * from {{ ref('int_resource_answers') }}
),

embeds as not materialized (
    select * from {{ ref('int_embeds') }}
),

sheets as materialized (
    select * from answers
    where len(resources) > 0
),

entries as materialized (
    select
        answer_id,
        url as named_in,
        is_archived,
        checked_at,
        unnest(resources, recursive := true)  -- noqa: AL03
    from sheets
),

-- Each sheet with itself and all that it imports, however deeply.
imported as (
    select
        answer_id,
        answer_id as member_id
    from sheets
    union
    select
        imported.answer_id,
        members.answer_id as member_id
    from imported
    inner join entries on imported.member_id = entries.answer_id and entries.kind = 'style'
    inner join sheets as members
        on entries.url = members.url and {{ is_nearest('members', 'entries.is_archived', 'entries.checked_at') }}
),

named as materialized (
    select entries.* replace (imported.answer_id as answer_id)
    from imported
    inner join entries on imported.member_id = entries.answer_id
),

-- Only these can be named twice on one page, so the rest need no grouping.
named_urls as materialized (
    select distinct url from named
),

shared as (
    select
        embeds.capture_number,
        embeds.fetched_at,
        embeds.is_archived,
        named.url,
        named.kind,
        named.element,
        embeds.is_loaded and named.is_loaded as is_loaded,
        named.named_in
    from embeds
    inner join sheets
        on embeds.url = sheets.url and {{ is_nearest('sheets', 'embeds.is_archived', 'embeds.fetched_at') }}
    inner join named on sheets.answer_id = named.answer_id
    where embeds.kind = 'style'
    union all by name
    select embeds.* from embeds
    semi join named_urls on embeds.url = named_urls.url
),

embedded as (
    select * from shared
    qualify row_number() over (partition by capture_number, url order by is_loaded desc, named_in asc nulls first) = 1
    union all by name
    select embeds.* from embeds
    anti join named_urls on embeds.url = named_urls.url
),

pages as (
    select
        pages.capture_number,
        pages.url,
        pages.site,
        hosts.registrable_domain
    from {{ ref('int_pages') }} as pages
    inner join {{ ref('int_hosts_ruled') }} as hosts on pages.host = hosts.host
    where pages.period_number = {{ latest_period() }}
),

judged as (
    select
        pages.url as page_url,
        pages.site,
        embedded.* exclude (capture_number, fetched_at, is_archived),
        answers.* exclude (url, resources),
        if(hosts.site != pages.site and hosts.registrable_domain != pages.registrable_domain, hosts.site, null)
            as third_party,
        answers.is_html and embedded.kind not in ('frame', 'other') as is_soft_404
    from embedded
    inner join answers
        on embedded.url = answers.url and {{ is_nearest('answers', 'embedded.is_archived', 'embedded.fetched_at') }}
    left join {{ ref('int_resource_hosts') }} as hosts on answers.host = hosts.host
    inner join pages on embedded.capture_number = pages.capture_number
)

select
    page_url,
    site,
    url,
    kind,
    element,
    named_in,
    is_loaded,
    third_party is not null as is_third_party,
    third_party,
    starts_with(page_url, 'https:') and (starts_with(url, 'http:') or starts_with(coalesce(final_url, ''), 'http:'))
        as is_mixed_content,
    if(is_soft_404, 'dead', verdict) as verdict,
    if(is_soft_404, 'soft_404', outcome) as outcome,
    status,
    final_url,
    media_type,
    if(is_soft_404, null, bytes) as bytes,
    checked_at
from judged
