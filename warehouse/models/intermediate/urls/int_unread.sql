{{ config(materialized='view') }}

select
    period_number,
    site,
    reason,
    cause,
    count(*) as urls,
    histogram(new_form) as new_urls_by_form
from {{ ref('int_unread_urls') }}
group by period_number, site, reason, cause
