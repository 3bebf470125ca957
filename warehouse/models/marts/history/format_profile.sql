select
    periods.period,
    periods.period_number,
    answers.served_type,
    answers.detected_type,
    answers.pronom_id,
    answers.format_name,
    answers.format_version,
    count(*) as count,
    (sum(count(*)) over (partition by periods.period_number))::bigint as denominator,
    count(*) / sum(count(*)) over (partition by periods.period_number) as share,
    sum(answers.bytes)::bigint as bytes
from {{ ref('int_successes') }} as answers
inner join {{ ref('int_periods') }} as periods on answers.period_number = periods.period_number
where answers.status = 200
group by
    periods.period, periods.period_number, answers.served_type, answers.detected_type, answers.pronom_id,
    answers.format_name, answers.format_version
