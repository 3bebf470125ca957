with latest as not materialized (
    select * from {{ ref('int_documents') }}
    where period_number = {{ latest_period() }}
),

-- Texts stream through an inner join. An outer one would hold them all.
with_texts as (
    select
        latest.*,
        texts.text,
        texts.is_text_cut
    from {{ ref('int_document_texts') }} as texts
    inner join latest on texts.capture_number = latest.capture_number
    union all by name
    select * from latest
    where text_hash is null
)

select
    url,
    host,
    site,
    is_in_scope,
    format,
    media_type,
    served_as,
    bytes,
    state,
    title,
    text,
    is_text_cut,
    words,
    detected_language,
    page_count,
    is_tagged,
    links::integer as links,
    is_noindex,
    first_seen_at,
    last_seen_at
from with_texts
