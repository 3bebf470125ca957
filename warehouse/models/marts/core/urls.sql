with requested as (
    select distinct url from {{ ref('int_captures') }}
    where is_requested
),

mapped as (
    select distinct key_id from {{ ref('int_links_counted') }}
    where relation = 'mapped'
),

seeds as (
    select
        url,
        bool_or(from_url is null) as is_given
    from {{ ref('stg_raw__seeds') }}
    group by url
),

states as not materialized (
    select * from {{ ref('int_states') }}
    where period_number = {{ latest_period() }}
),

-- Only a URL that was checked has one, and most were not.
fates as (
    select
        checked.key_id,
        checked.url_id,
        checked.outcome,
        checked.status,
        ends.url as final_url,
        case when redirects.is_loop then 'dead' else nullif(states.verdict, 'redirect') end as verdict
    from states as checked
    left join {{ ref('int_redirect_ends') }} as redirects
        on checked.period_number = redirects.period_number and checked.key_id = redirects.key_id
    left join states on coalesce(redirects.end_key_id, checked.key_id) = states.key_id
    left join {{ ref('int_urls') }} as ends
        on ends.url_id = case
            when not redirects.is_loop and states.outcome is distinct from 'redirect_loop'
                then coalesce(states.url_id, redirects.end_key_id)
        end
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
    seeds.is_given is true as is_given_seed,
    mapped.key_id is not null as is_in_sitemap,
    fates.final_url,
    fates.verdict,
    if(urls.url_id = fates.url_id, fates.outcome, null) as outcome,
    if(urls.url_id = fates.url_id, fates.status, null) as status
from {{ ref('int_urls') }} as urls
left join requested on urls.url = requested.url
left join seeds on urls.url = seeds.url
left join mapped on urls.key_id = mapped.key_id
left join fates on urls.key_id = fates.key_id
