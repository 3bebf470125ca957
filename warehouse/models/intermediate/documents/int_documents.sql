-- One that was never looked at, such as a line of an index, is known by its declared type alone.
with captures as (
    select
        *,
        coalesce(document_format, declared_document_format(media_type)) as file_format
    from {{ ref('int_captures') }}
    where file_format is not null and not is_page
)

select
    states.period_number,
    states.key_id,
    captures.capture_number,
    urls.url,
    urls.host,
    urls.site,
    urls.is_in_scope,
    captures.file_format as format,
    document_media_type(captures.file_format) as media_type,
    captures.media_type as served_as,
    captures.bytes,
    nullif(captures.document_state, 'unchanged') as state,
    captures.title,
    captures.words,
    captures.detected_language,
    captures.text_hash,
    captures.page_count,
    captures.is_tagged,
    if(captures.words is null, null, captures.links) as links,
    if(state is null, null, captures.is_noindex) as is_noindex,
    captures.fetched_at,
    states.first_alive_at as first_seen_at,
    states.last_alive_at as last_seen_at
from {{ ref('int_states') }} as states
inner join captures on states.deciding_capture = captures.capture_number
inner join {{ ref('int_urls') }} as urls on states.url_id = urls.url_id
where states.has_content
