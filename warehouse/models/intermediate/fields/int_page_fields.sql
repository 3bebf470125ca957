{{ config(materialized='view') }}

with answers as (
    select distinct
        field_key,
        body_key,
        position,
        value,
        is_cut
    from {{ ref('int_field_answers') }}
    where value is not null
)

select
    pages.period_number,
    pages.key_id,
    pages.url,
    pages.site,
    pages.is_in_scope,
    pages.is_counted,
    pages.fetched_at,
    fields.field,
    answers.position,
    answers.value,
    answers.is_cut
from answers
inner join {{ ref('int_fields') }} as fields on answers.field_key = fields.field_key
inner join {{ ref('int_judged_pages') }} as pages
    on answers.body_key = concat_ws(' ', pages.body_hash, pages.media_type, pages.charset)
