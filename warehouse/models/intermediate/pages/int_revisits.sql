with states as not materialized (
    select * from {{ ref('int_states') }}
),

captures as not materialized (
    select * from {{ ref('int_captures') }}
)

select
    later.period_number,
    earlier.key_id,
    was.url,
    later.checked_at,
    later.outcome,
    later.status,
    case
        when later.deciding_capture is null then 'unknown'
        when not later.is_page then 'gone'
        when later.verdict != 'alive' then 'unknown'
        when later.outcome = 'not_modified' then 'unchanged'
        when was.is_truncated or became.is_truncated or was.is_metadata_only or became.is_metadata_only then 'unknown'
        when was.body_hash = became.body_hash then 'unchanged'
        else 'changed'
    end as change,
    case when change in ('changed', 'unchanged') then was.text_hash != became.text_hash end as is_text_changed
from states as earlier
inner join {{ ref('int_periods') }} as periods on earlier.period_number = periods.previous_number
inner join states as later on earlier.key_id = later.key_id and periods.period_number = later.period_number
inner join captures as was on earlier.deciding_capture = was.capture_number
left join captures as became on later.deciding_capture = became.capture_number
where earlier.is_page and later.checked_period = later.period_number
