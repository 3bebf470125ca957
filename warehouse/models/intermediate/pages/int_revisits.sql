with pages as not materialized (
    select * from {{ ref('int_judged_pages') }}
),

compared as (
    select * from {{ ref('int_periods') }}
    where previous_number is not null
),

-- An archive that skips a URL for some periods says nothing of it then, so it is compared with when it was last seen.
checks as materialized (
    select
        states.*,
        if(
            states.is_archived,
            max(if(states.deciding_capture is null, null, states.period_number)) over earlier,
            periods.previous_number
        ) as previous_number
    from {{ ref('int_states') }} as states
    inner join {{ ref('int_periods') }} as periods on states.period_number = periods.period_number
    where states.checked_period = states.period_number and exists (select 1 from compared)
    window earlier as (
        partition by states.key_id, states.is_archived order by states.period_number
        rows between unbounded preceding and 1 preceding
    )
),

-- A page is not new if it counted before under another of its URLs.
carried_over as (
    select  -- noqa: AM07
        later.period_number,
        later.counted_key_id as key_id
    from pages as earlier
    inner join compared on earlier.period_number = compared.previous_number
    inner join pages as later on earlier.key_id = later.key_id and compared.period_number = later.period_number
    where earlier.is_counted
    union all
    select
        later.period_number,
        later.counted_key_id as key_id
    from pages as earlier
    inner join checks on earlier.period_number = checks.previous_number and earlier.key_id = checks.key_id
    inner join pages as later on checks.key_id = later.key_id and checks.period_number = later.period_number
    where earlier.is_counted and checks.is_archived
)

select
    later.period_number,
    was.key_id,
    was.url,
    was.host,
    was.site,
    was.period_number as previous_number,
    was.is_in_scope,
    later.checked_at,
    later.outcome,
    later.status,
    case
        when later.deciding_capture is null then 'unknown'
        when not later.is_page or later.is_soft_404 then 'gone'
        when later.verdict != 'alive' then 'unknown'
        when later.outcome = 'not_modified' then 'unchanged'
        when was.is_truncated or became.is_truncated or was.is_metadata_only or became.is_metadata_only then 'unknown'
        when (was.is_rendered is true) != (became.is_rendered is true) then 'unknown'
        when was.body_hash = became.body_hash then 'unchanged'
        else 'changed'
    end as change,
    case when change in ('changed', 'unchanged') then was.text_hash != became.text_hash end as is_text_changed,
    was.capture_number as old_capture,
    was.title as old_title,
    became.capture_number as new_capture,
    became.title as new_title
from pages as was
inner join checks as later on was.key_id = later.key_id and was.period_number = later.previous_number
left join {{ ref('int_captures') }} as became on later.deciding_capture = became.capture_number
where was.is_counted
union all by name
select
    pages.period_number,
    pages.key_id,
    pages.url,
    pages.host,
    pages.site,
    pages.is_in_scope,
    pages.fetched_at as checked_at,
    pages.outcome,
    pages.status,
    'new' as change
from pages
inner join compared on pages.period_number = compared.period_number
anti join carried_over on pages.period_number = carried_over.period_number and pages.key_id = carried_over.key_id
where pages.is_counted
