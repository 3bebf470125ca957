select
    site,
    host,
    count(*) as urls
from {{ ref('int_urls') }}
where is_content and site is not null
group by site, host
