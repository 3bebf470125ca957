{{ config(materialized='view') }}

-- depends_on: {{ ref('stg_raw__captures') }}
{% set text_bytes = size_that_fits('text_bytes', 200, 'document_format is not null') %}

with landed as (
    select
        part,
        part_row,
        {% if text_bytes %}
            left(text, {{ text_bytes }}::bigint * length(text) // greatest(strlen(text), 1)) as text,
            strlen(text) > {{ text_bytes }} as is_text_cut
        {% else %}
            text,
            false as is_text_cut
        {% endif %}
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
