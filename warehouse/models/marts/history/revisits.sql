select
    revisits.url,
    periods.period,
    revisits.checked_at,
    revisits.change,
    revisits.is_text_changed,
    if(revisits.is_text_changed is null, null, edited.key_id is not null) as is_content_changed,
    revisits.outcome,
    revisits.status,
    revisits.site
from {{ ref('int_revisits') }} as revisits
inner join {{ ref('int_periods') }} as periods on revisits.period_number = periods.period_number
left join {{ ref('int_content_changes') }} as edited
    on revisits.period_number = edited.period_number and revisits.key_id = edited.key_id
where periods.year is null
qualify row_number() over (partition by revisits.key_id order by revisits.period_number desc) = 1
