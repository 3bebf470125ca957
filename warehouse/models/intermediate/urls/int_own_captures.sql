{{ config(materialized='view') }}

with own_periods as (
    {{ own_periods() }}
)

select
    own_periods.period_number,
    landed.capture_number,
    landed.round,
    landed.url,
    landed.kind,
    landed.outcome,
    landed.status,
    landed.is_settled,
    urls.key_id,
    urls.site,
    urls.host
from {{ ref('int_captures') }} as landed
inner join own_periods on landed.period_number = own_periods.own_number
inner join {{ ref('int_urls') }} as urls on landed.url = urls.url
