{{ config(materialized='table') }}

with landed as not materialized (
    select
        * exclude (
            served_body,
            body, text, links, relations, settles, rest_until, bytes, filename, file_row_number, fetched_at,
            refers_to_at, modified_at,
            response_headers, certificate, generator, element_ids, fragment_links, resources, imported_from
        ),
        if(bytes < 1e12, bytes, null) as bytes,  -- format 1 believed any Content-Length
        certificate is not null as has_certificate,
        filename as part,
        file_row_number as part_row,
        fetched_at::timestamp as fetched_at,
        refers_to_at::timestamp as refers_to_at,
        {{ page_date() }} as modified_at,
        if(
            (is_indexed and derivation is distinct from 'wat') or is_revisit, null, {{ count_of_valid('links') }}
        ) as links,
        len(links) as references_found,
        strlen(text) as text_bytes,
        {{ bytes_of_links('links') }} as link_bytes,
        if(text is null, null, md5(concat(title, chr(10), text))) as text_hash
    from {{ source('raw', 'captures') }}
),

repeated as (
    select capture_id from landed
    group by capture_id
    having count(*) > 1
),

-- A kill leaves a capture in two parts; so do a WARC, its ARC and its index. The fullest copy stays.
-- Of equals the first part wins.
spare_copies as (
    select
        part,
        part_row
    from landed
    where capture_id in (select repeated.capture_id from repeated)
    qualify
        row_number() over (
            partition by capture_id
            order by
                round nulls last, is_indexed, derivation is null, is_revisit, is_truncated, document_state is null,
                -epoch_us(fetched_at), part, part_row
        ) > 1
    union all
    -- An index may give no status for a revisit or a resource, and then its copy has another id.
    select
        lines.part,
        lines.part_row
    from landed as fuller
    inner join landed as lines
        on fuller.url = lines.url and date_trunc('second', fuller.fetched_at) = date_trunc('second', lines.fetched_at)
    where
        lines.is_indexed and lines.status is null and fuller.status is not null
        and (coalesce(fuller.payload_digest = lines.payload_digest, true) or (fuller.is_revisit and lines.is_revisit))
    union all
    -- A WAT or a WET adds nothing to the record that it was made from, whatever date or digest it gives.
    select
        derived.part,
        derived.part_row
    from landed as whole
    inner join landed as derived on whole.record_id = derived.record_id and whole.url = derived.url
    where derived.derivation is not null and not whole.is_indexed
),

texts as (
    select * from landed
    where derivation = 'wet'
    qualify row_number() over (partition by url, date_trunc('second', fetched_at) order by part, part_row) = 1
)

-- The text of a WET joins the row that a WAT or an index gives of the same capture.
select
    landed.* replace (
        coalesce(landed.derivation, texts.derivation) as derivation,
        coalesce(texts.words, landed.words) as words,
        coalesce(texts.detected_language, landed.detected_language) as detected_language,
        coalesce(texts.text_bytes, landed.text_bytes) as text_bytes,
        coalesce(texts.text_hash, landed.text_hash) as text_hash
    ),
    texts.part as text_part,
    texts.part_row as text_row
from landed
anti join spare_copies using (part, part_row)
left join texts
    on
        if(landed.is_indexed and landed.is_page, landed.url, null) = texts.url
        and date_trunc('second', landed.fetched_at) = date_trunc('second', texts.fetched_at)
