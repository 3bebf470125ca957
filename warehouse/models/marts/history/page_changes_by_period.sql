with pages as (
    select
        period_number,
        key_id
    from {{ ref('int_pages') }}
    where is_in_scope
),

changes as (
    select
        pages.period_number + 1 as period_number,
        coalesce(revisits.change, 'not_checked') as change
    from pages
    left join {{ ref('int_revisits') }} as revisits
        on pages.period_number + 1 = revisits.period_number and pages.key_id = revisits.key_id
    union all
    select
        pages.period_number,
        'new' as change
    from pages
    anti join pages as earlier on pages.period_number - 1 = earlier.period_number and pages.key_id = earlier.key_id
    where pages.period_number > 1
)

select
    periods.period,
    periods.period_number,
    changes.change,
    count(*) as count,
    (sum(count(*)) over (partition by periods.period_number))::bigint as denominator,
    count(*) / sum(count(*)) over (partition by periods.period_number) as share
from changes
inner join {{ ref('int_periods') }} as periods on changes.period_number = periods.period_number
group by periods.period, periods.period_number, changes.change
