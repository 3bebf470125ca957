select
    periods.period,
    periods.period_number,
    pages.url,
    pages.site,
    versions.version_id,
    pages.fetched_at as captured_at,
    pages.is_in_scope,
    pages.is_counted
from {{ ref('int_judged_pages') }} as pages
inner join {{ ref('int_periods') }} as periods on pages.period_number = periods.period_number
left join {{ ref('int_versions') }} as versions on pages.capture_number = versions.capture_number
where periods.period is not null
