with labelled as (
    select distinct
        urls.site,
        overrides.labels,
        overrides.precedence >= 0 as is_from_file
    from {{ ref('int_urls') }} as urls
    inner join {{ ref('int_site_overrides') }} as overrides
        on urls.host = overrides.host and starts_with(urls.path || '/', overrides.prefix)
    where urls.is_content and urls.site = coalesce(overrides.site, urls.site)
),

unnested as (
    select
        site,
        is_from_file,
        unnest(map_keys(labels)) as label,
        unnest(map_values(labels)) as value
    from labelled
)

select distinct
    site,
    label,
    value
from unnested
-- `sites.csv` wins over a seed list.
qualify is_from_file = max(is_from_file) over (partition by site, lower(label))
