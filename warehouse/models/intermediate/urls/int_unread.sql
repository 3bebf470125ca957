{{ config(materialized='view') }}

select
    period_number,
    site,
    reason,
    cause,
    count(*) as urls
from {{ ref('int_unread_urls') }}
group by period_number, site, reason, cause
