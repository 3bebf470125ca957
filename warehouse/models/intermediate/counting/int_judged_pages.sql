{{ config(materialized='view') }}

select
    pages.*,
    counts.* exclude (period_number, key_id)
from {{ ref('int_pages') }} as pages
inner join {{ ref('int_page_counts') }} as counts
    on pages.period_number = counts.period_number and pages.key_id = counts.key_id
