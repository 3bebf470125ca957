with labelled as (
    select distinct
        urls.site,
        overrides.labels
    from {{ ref('int_urls') }} as urls
    inner join {{ ref('int_site_overrides') }} as overrides
        on urls.host = overrides.host and starts_with(urls.path || '/', overrides.prefix)
    where urls.is_content and urls.site = coalesce(overrides.site, urls.site)
)

select distinct
    site,
    unnest(map_keys(labels)) as label,
    unnest(map_values(labels)) as value
from labelled
