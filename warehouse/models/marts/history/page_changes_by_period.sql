with pages as (
    select
        period_number,
        key_id
    from {{ ref('int_pages') }}
    where is_in_scope
),

periods as (
    select * from {{ ref('int_periods') }}
    where previous_number is not null
),

changes as (
    select
        periods.period_number,
        coalesce(revisits.change, 'not_checked') as change
    from pages
    inner join periods on pages.period_number = periods.previous_number
    left join {{ ref('int_revisits') }} as revisits
        on periods.period_number = revisits.period_number and pages.key_id = revisits.key_id
    union all
    select
        pages.period_number,
        'new' as change
    from pages
    inner join periods on pages.period_number = periods.period_number
    anti join pages as earlier on periods.previous_number = earlier.period_number and pages.key_id = earlier.key_id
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
