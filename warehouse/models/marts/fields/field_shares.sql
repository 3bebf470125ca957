with latest as (
    select
        field,
        count(*) filter (where matched > 0) as sites,
        count(*) filter (where answered > 0) as sites_answered,
        sum(matched)::bigint as matched,
        sum(answered)::bigint as answered,
        sum(unanswered)::bigint as unanswered
    from {{ ref('int_field_counts') }}
    where period_number = {{ latest_period() }}
    group by field
)

select
    fields.field,
    fields.position,
    fields.kind,
    fields.pattern,
    if(latest.answered > 0, latest.matched, null) as count,
    coalesce(latest.answered, 0) as denominator,
    latest.matched / nullif(latest.answered, 0) as share,
    coalesce(latest.unanswered, 0) as unanswered,
    if(latest.answered > 0, latest.sites, null) as sites,
    coalesce(latest.sites_answered, 0) as sites_answered
from {{ ref('int_fields') }} as fields
left join latest on fields.field = latest.field
