{{ config(materialized='view') }}

-- depends_on: {{ ref('int_size_limits') }}
with landed as (
    select
        part,
        part_row,
        {{ text_that_fits('document') }}
    from {{ ref('stg_raw__capture_contents') }}
    where document_format is not null and text is not null
)

select
    captures.capture_number,
    landed.text,
    landed.is_text_cut
from landed
inner join {{ ref('int_captures') }} as captures
    on landed.part = captures.part and landed.part_row = captures.part_row
where captures.document_format is not null
