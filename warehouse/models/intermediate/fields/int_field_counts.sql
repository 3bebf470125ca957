-- A body that lies in several parts was answered in each.
with bodies as (
    select
        field_key,
        body_key,
        bool_or(is_answered) as is_answered,
        bool_or(value is not null) as has_value
    from {{ ref('int_field_answers') }}
    group by field_key, body_key
),

asked as (
    select
        pages.period_number,
        pages.key_id,
        pages.site,
        pages.is_in_scope and pages.is_counted as is_in_figures,
        pages.body_hash is not null as is_held,
        concat_ws(' ', pages.body_hash, pages.media_type, pages.charset) as body_key,
        fields.field,
        fields.field_key
    from {{ ref('int_judged_pages') }} as pages
    cross join {{ ref('int_fields') }} as fields
)

select
    asked.period_number,
    asked.site,
    asked.field,
    count(*) filter (where bodies.has_value) as matched,
    count(*) filter (where bodies.is_answered) as answered,
    count(*) filter (where asked.is_held and bodies.is_answered is not true) as unanswered
from asked
left join bodies on asked.field_key = bodies.field_key and asked.body_key = bodies.body_key
where asked.is_in_figures
group by asked.period_number, asked.site, asked.field
