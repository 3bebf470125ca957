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
        if(is_indexed or is_revisit, null, {{ count_of_valid('links') }}) as links,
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
                round nulls last, is_indexed, is_revisit, is_truncated, document_state is null, -epoch_us(fetched_at),
                part, part_row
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
)

select landed.* from landed
anti join spare_copies using (part, part_row)
