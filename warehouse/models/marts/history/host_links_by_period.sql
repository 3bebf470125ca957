with pages as (
    select
        period_number,
        capture_number,
        host
    from {{ ref('int_judged_pages') }}
    where is_counted
)

select
    periods.period,
    periods.period_number,
    pages.host as source_host,
    targets.host as target_host,
    count(*) as urls,
    sum(targets.links)::bigint as links
from {{ ref('int_linked_hosts') }} as targets
inner join pages on targets.capture_number = pages.capture_number
inner join {{ ref('int_periods') }} as periods on pages.period_number = periods.period_number
where periods.period is not null
group by periods.period, periods.period_number, pages.host, targets.host
