{# A page with fewer words than this may be there for its pictures. #}
{% set picture_page_words = 200 %}

with pages as materialized (
    select
        pages.period_number,
        pages.key_id,
        pages.capture_number,
        pages.site,
        pages.url,
        pages.path,
        pages.title,
        pages.words,
        pages.is_read,
        pages.body_hash,
        roles.spelling,
        roles.canonical_spelling,
        case
            when pages.is_truncated then null
            when pages.words > 0 then pages.text_hash
            when pages.scripts > 0 then pages.body_hash
        end as content
    from {{ ref('int_pages') }} as pages
    inner join {{ ref('int_page_roles') }} as roles
        on pages.period_number = roles.period_number and pages.key_id = roles.key_id
    where roles.uncounted_reason is null
),

firsts as (
    select * from pages
    qualify row_number() over (partition by period_number, site, spelling order by not is_read, length(url), url) = 1
),

alike as (
    select
        *,
        words < {{ picture_page_words }} and min(body_hash) over same != max(body_hash) over same as is_pictorial
    from pages
    where content is not null
    window same as (partition by period_number, site, content)
    qualify count(*) over same > 1
),

related as (
    select  -- noqa: AM07
        pages.*,
        firsts.key_id as other_key_id,
        if(pages.is_read, 'spelling', 'certain') as evidence
    from pages
    inner join firsts using (period_number, site, spelling)
    where pages.key_id != firsts.key_id
    union all
    select
        pages.*,
        firsts.key_id as other_key_id,
        'canonical' as evidence
    from pages
    inner join firsts
        on
            pages.period_number = firsts.period_number
            and pages.site = firsts.site
            and pages.canonical_spelling = firsts.spelling
    where
        pages.spelling != firsts.spelling and pages.words between 1 and firsts.words + 30
        and (pages.title is not distinct from firsts.title or pages.path = firsts.path)
),

doubted as (
    select
        related.* replace (if(related.content = others.content, 'certain', related.evidence) as evidence),
        others.capture_number as other_capture,
        others.url as other_url,
        others.title as other_title,
        related.words < {{ picture_page_words }} and (related.evidence = 'canonical' or related.words = 0)
            as is_pictorial
    from related
    inner join pages as others on related.period_number = others.period_number and related.other_key_id = others.key_id
),

pictured as (
    select capture_number from alike  -- noqa: AM07
    where is_pictorial
    union
    select unnest([capture_number, other_capture]) as capture_number from doubted
    where is_pictorial
),

pictures as materialized (
    select
        contents.capture_number,
        -- Counters add noise to the query of a static file.
        list_sort(list_distinct(list_transform(
            regexp_extract_all(
                contents.body[:1000000]::varchar,
                '(?i)<(?:img|i?frame|embed|video|audio|source)\b[^<>]*?src *= *(?:\\x2[27])?([^ >]+)',
                1
            ),
            lambda source: regexp_replace(source, '(?i)(\.(gif|png|jpe?g|webp|svg))\?.*', '\1')
        ))) as sources
    from {{ ref('int_contents') }} as contents
    semi join pictured on contents.capture_number = pictured.capture_number
)

select  -- noqa: AM07
    doubted.period_number,
    doubted.key_id,
    doubted.other_key_id,
    doubted.evidence,
    doubted.capture_number,
    doubted.url,
    doubted.title,
    doubted.other_capture,
    doubted.other_url,
    doubted.other_title
from doubted
left join pictures as ours on doubted.capture_number = ours.capture_number
left join pictures as theirs on doubted.other_capture = theirs.capture_number
where not coalesce(doubted.is_pictorial and not list_has_all(theirs.sources, ours.sources), false)
union all by name
select
    alike.period_number,
    alike.key_id,
    min(alike.key_id) over same as other_key_id,
    'certain' as evidence,
    0 as capture_number,
    0 as other_capture
from alike
left join pictures on if(alike.is_pictorial, alike.capture_number, null) = pictures.capture_number
window same as (partition by alike.period_number, alike.site, alike.content, pictures.sources)
qualify alike.key_id != other_key_id
