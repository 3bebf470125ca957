select
    periods.period,
    periods.period_number,
    fetches.served_type,
    fetches.detected_type,
    fetches.pronom_id,
    fetches.format_name,
    fetches.format_version,
    count(*) as count,
    (sum(count(*)) over (partition by periods.period_number))::bigint as denominator,
    count(*) / sum(count(*)) over (partition by periods.period_number) as share,
    sum(fetches.bytes)::bigint as bytes
from {{ ref('fetches') }} as fetches
inner join {{ ref('int_periods') }} as periods on fetches.period = periods.period
where fetches.status = 200
group by
    periods.period, periods.period_number, fetches.served_type, fetches.detected_type, fetches.pronom_id,
    fetches.format_name, fetches.format_version
