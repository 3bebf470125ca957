with requested as (
    select distinct url from {{ ref('int_captures') }}
    where is_requested
),

mapped as (
    select distinct key_id from {{ ref('int_links_counted') }}
    where relation = 'mapped'
),

seeds as (
    select distinct url from {{ ref('stg_raw__seeds') }}
)

select
    urls.url,
    urls.scheme,
    urls.host,
    urls.site,
    urls.extension,
    requested.url is not null as is_fetched,
    urls.is_in_scope,
    urls.is_content,
    seeds.url is not null as is_seed,
    mapped.key_id is not null as is_in_sitemap,
    ends.url as final_url,
    case when redirects.is_loop then 'dead' else nullif(states.verdict, 'redirect') end as verdict
from {{ ref('int_urls') }} as urls
left join requested on urls.url = requested.url
left join seeds on urls.url = seeds.url
left join mapped on urls.key_id = mapped.key_id
left join {{ ref('int_redirect_ends') }} as redirects
    on urls.key_id = redirects.key_id and redirects.period_number = {{ latest_period() }}
left join {{ ref('int_states') }} as states
    on coalesce(redirects.end_key_id, urls.key_id) = states.key_id and states.period_number = {{ latest_period() }}
left join {{ ref('int_urls') }} as ends
    on
        coalesce(states.url_id, redirects.end_key_id) = ends.url_id
        and not redirects.is_loop and states.outcome is distinct from 'redirect_loop'
