{{ config(materialized='view') }}

-- depends_on: {{ ref('stg_raw__captures') }}
{% set text_bytes = size_that_fits('text_bytes', 200) %}
{% set body_bytes = size_that_fits('if(body_hash is null, 0, coalesce(bytes, 16777216))', 600) %}
{% set link_bytes = size_that_fits('link_bytes', 300) %}

with landed as (
    select
        part,
        part_row,
        media_type,
        charset,
        {% if text_bytes %}
            left(text, {{ text_bytes }}::bigint * length(text) // greatest(strlen(text), 1)) as text,
            strlen(text) > {{ text_bytes }} as is_text_cut,
        {% else %}
            text,
            false as is_text_cut,
        {% endif %}
        {% if body_bytes %}
            array_slice(body, 1, {{ body_bytes }}) as body,
        {% else %}
            body,
        {% endif %}
        {% if link_bytes %}
            array_slice(links, 1, {{ link_bytes }}::bigint * len(links) // {{ bytes_of_links('links') }}) as links
        {% else %}
            links
        {% endif %}
    from {{ ref('stg_raw__capture_contents') }}
)

select
    captures.capture_number,
    landed.text,
    landed.is_text_cut,
    landed.body,
    landed.links,
    landed.media_type,
    landed.charset
from landed
inner join {{ ref('int_captures') }} as captures
    on
        landed.part = coalesce(captures.text_part, captures.part)
        and landed.part_row = coalesce(captures.text_row, captures.part_row)
where captures.is_page
