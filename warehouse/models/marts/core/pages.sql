select
    pages.url,
    pages.host,
    pages.site,
    pages.is_in_scope,
    pages.is_counted,
    pages.uncounted_reason,
    originals.url as copy_of,
    pages.is_html,
    pages.media_type,
    pages.bytes,
    pages.title,
    texts.text,
    pages.words,
    pages.images,
    pages.links::integer as links,
    (pages.references_found - pages.links)::integer as invalid_links,
    pages.forms,
    pages.has_password_field,
    pages.has_doctype,
    pages.language,
    pages.charset,
    pages.server,
    pages.canonical_url,
    depths.depth,
    citations.is_orphan,
    citations.is_cited_from_elsewhere,
    citations.duplicate_of,
    if(pages.is_read, pages.is_nofollow, null) as is_nofollow,
    if(pages.is_read, pages.is_noindex, null) as is_noindex,
    if(pages.is_read, pages.is_truncated, null) as is_truncated,
    pages.first_seen_at,
    pages.last_seen_at,
    false as is_from_live_search
from {{ ref('int_contents') }} as texts
inner join {{ ref('int_judged_pages') }} as pages on texts.capture_number = pages.capture_number
inner join {{ ref('int_citations') }} as citations
    on pages.period_number = citations.period_number and pages.key_id = citations.key_id
left join {{ ref('int_depths') }} as depths on pages.key_id = depths.key_id
left join {{ ref('int_pages') }} as originals
    on pages.period_number = originals.period_number and nullif(pages.counted_key_id, pages.key_id) = originals.key_id
where pages.period_number = {{ latest_period() }}
union all by name
select
    url,
    host,
    site,
    false as is_in_scope,
    true as is_counted,
    media_type != 'text/plain' as is_html,
    media_type,
    bytes,
    title,
    text,
    words,
    images,
    links::integer as links,
    (len(references_found) - links)::integer as invalid_links,
    forms,
    has_password_field,
    has_doctype,
    language,
    charset,
    server,
    canonical_url,
    duplicate_of,
    is_nofollow,
    is_noindex,
    is_truncated,
    first_seen_at,
    fetched_at as last_seen_at,
    true as is_from_live_search
from {{ ref('int_live_pages') }}
