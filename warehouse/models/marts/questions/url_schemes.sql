with counted as (
    select
        scheme,
        count(*) as urls,
        count(*) filter (where is_fetched and verdict = 'alive' and final_url is null) as downloaded
    from {{ ref('urls') }}
    where is_content
    group by scheme
)

select
    coalesce(counted.scheme, lycos.scheme) as scheme,
    coalesce(counted.downloaded, 0) as downloaded,
    lycos.catalogued as lycos_catalogued,
    lycos.downloaded as lycos_downloaded,
    {{ shares('coalesce(max(counted.urls), 0)') }}
from counted
full join {{ ref('lycos_schemes') }} as lycos on counted.scheme = lycos.scheme
group by counted.scheme, lycos.scheme, counted.downloaded, lycos.catalogued, lycos.downloaded
