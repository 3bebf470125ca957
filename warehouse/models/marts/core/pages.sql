select
    pages.url,
    pages.host,
    pages.site,
    pages.is_in_scope,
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
    depths.depth,
    citations.is_orphan,
    citations.is_cited_from_elsewhere,
    citations.duplicate_of,
    if(pages.is_read, pages.is_nofollow, null) as is_nofollow,
    if(pages.is_read, pages.is_noindex, null) as is_noindex,
    if(pages.is_read, pages.is_truncated, null) as is_truncated,
    pages.first_seen_at,
    pages.last_seen_at
from {{ ref('int_contents') }} as texts
inner join {{ ref('int_pages') }} as pages on texts.capture_number = pages.capture_number
inner join {{ ref('int_citations') }} as citations
    on pages.period_number = citations.period_number and pages.key_id = citations.key_id
left join {{ ref('int_depths') }} as depths on pages.key_id = depths.key_id
where pages.period_number = {{ latest_period() }}
