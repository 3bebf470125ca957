with periods as (
    select * from {{ ref('int_periods') }}
),

changes as (
    select  -- noqa: AM07
        revisits.period_number,
        revisits.previous_number,
        revisits.url,
        revisits.site,
        if(revisits.change = 'changed' and edited.key_id is null, 'unchanged', revisits.change) as change,
        revisits.checked_at
    from {{ ref('int_revisits') }} as revisits
    left join {{ ref('int_content_changes') }} as edited
        on revisits.period_number = edited.period_number and revisits.key_id = edited.key_id
    where revisits.is_in_scope
    union all by name
    select
        periods.period_number,
        periods.previous_number,
        pages.url,
        pages.site,
        'not_checked' as change
    from {{ ref('int_judged_pages') }} as pages
    inner join periods on pages.period_number = periods.previous_number
    anti join {{ ref('int_revisits') }} as revisits
        on periods.period_number = revisits.period_number and pages.key_id = revisits.key_id
    where pages.is_in_scope and pages.is_counted
)

select
    periods.period,
    periods.period_number,
    changes.url,
    changes.site,
    changes.change,
    earlier.period as compared_with,
    changes.checked_at
from changes
inner join periods on changes.period_number = periods.period_number
left join periods as earlier on changes.previous_number = earlier.period_number
