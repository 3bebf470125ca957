with found as not materialized (
    select * from {{ ref('int_page_fields') }}
),

firsts as (
    select
        key_id,
        hash(field, value) as finding,
        min(fetched_at) as first_seen_at
    from found
    group by key_id, finding
)

select
    found.url,
    found.site,
    found.field,
    found.value,
    found.position,
    found.is_cut,
    found.is_in_scope,
    found.is_counted,
    firsts.first_seen_at
from found
inner join firsts on found.key_id = firsts.key_id and hash(found.field, found.value) = firsts.finding
where found.period_number = {{ latest_period() }}
