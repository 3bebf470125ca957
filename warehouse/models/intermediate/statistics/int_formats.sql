{{ config(materialized='view') }}

select
    periods.period,
    periods.period_number,
    coalesce(captures.media_type, 'not declared') as media_type,
    count(*) as count,
    (sum(count(*)) over (partition by periods.period_number))::bigint as denominator,
    count(*) / sum(count(*)) over (partition by periods.period_number) as share
from {{ ref('int_states') }} as states
inner join {{ ref('int_periods') }} as periods on states.period_number = periods.period_number
inner join {{ ref('int_captures') }} as captures on states.deciding_capture = captures.capture_number
inner join {{ ref('int_urls') }} as urls on states.url_id = urls.url_id
anti join {{ ref('int_page_counts') }} as counts
    on states.period_number = counts.period_number and states.key_id = counts.key_id and not counts.is_counted
where states.has_content and urls.is_in_scope
group by periods.period, periods.period_number, coalesce(captures.media_type, 'not declared')
