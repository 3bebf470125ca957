with pages as (
    select
        period_number,
        key_id
    from {{ ref('int_judged_pages') }}
    where is_in_scope and is_counted
),

periods as (
    select * from {{ ref('int_periods') }}
    where previous_number is not null
),

changes as (
    select
        periods.period_number,
        case
            when revisits.change = 'changed' and edited.key_id is null then 'unchanged'
            else coalesce(revisits.change, 'not_checked')
        end as change
    from pages
    inner join periods on pages.period_number = periods.previous_number
    left join {{ ref('int_revisits') }} as revisits
        on periods.period_number = revisits.period_number and pages.key_id = revisits.key_id
    left join {{ ref('int_content_changes') }} as edited
        on periods.period_number = edited.period_number and pages.key_id = edited.key_id
    union all
    select
        period_number,
        change
    from {{ ref('int_revisits') }}
    where change = 'new' and is_in_scope
)

select
    periods.period,
    periods.period_number,
    changes.change,
    count(*) as count,
    (sum(count(*)) over (partition by periods.period_number))::bigint as denominator,
    count(*) / sum(count(*)) over (partition by periods.period_number) as share
from changes
inner join periods on changes.period_number = periods.period_number
group by periods.period, periods.period_number, changes.change
