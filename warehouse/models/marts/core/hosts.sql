with named as (
    select
        host,
        bool_or(is_in_scope) as is_in_scope,
        count(*) filter (where is_content) as urls
    from {{ ref('int_urls') }}
    where host is not null
    group by host
),

whole_host_overrides as (
    select
        host,
        arg_max(site, precedence) as site
    from {{ ref('int_site_overrides') }}
    where prefix = '/'
    group by host
),

statuses as (
    select
        host,
        {{ best_status() }} filter (where period_number = {{ latest_period() }}) as status,
        {{ best_status('final_host') }} filter (where period_number = {{ latest_period() }}) as final_host,
        {{ best_status('checked_at') }} filter (where period_number = {{ latest_period() }}) as checked_at,
        bool_or(has_answered) filter (where period_number = {{ latest_period() }}) as has_answered,
        max(last_alive_at) as last_alive_at
    from {{ ref('int_statuses') }}
    group by host
),

-- What `rot --links` found of the hosts that are only cited.
checked as (
    select
        host,
        {{ best_status() }} as status,
        {{ best_status('final_host') }} as final_host,
        {{ best_status('checked_at') }} as checked_at,
        max(last_alive_at) as last_alive_at
    from {{ ref('int_link_checks') }}
    group by host
),

pages as (
    select
        host,
        count(*) filter (where is_counted) as pages,
        count(*) as page_urls
    from {{ ref('int_judged_pages') }}
    where period_number = {{ latest_period() }}
    group by host
)

select
    hosts.host,
    coalesce(overrides.site, hosts.site) as site,
    hosts.site_1996,
    hosts.registrable_domain,
    hosts.suffix,
    hosts.sector,
    hosts.country,
    named.is_in_scope,
    named.urls,
    coalesce(pages.pages, if(statuses.has_answered and named.is_in_scope, 0, null)) as pages,
    coalesce(pages.page_urls, if(statuses.has_answered and named.is_in_scope, 0, null)) as page_urls,
    coalesce(checked.status, statuses.status, 'unknown') as status,
    coalesce(checked.checked_at, statuses.checked_at) as status_at,
    coalesce(checked.final_host, statuses.final_host) as final_host,
    greatest(checked.last_alive_at, statuses.last_alive_at) as last_alive_at
from {{ ref('int_hosts_classified') }} as hosts
inner join named on hosts.host = named.host
left join whole_host_overrides as overrides on hosts.host = overrides.host
left join statuses on hosts.host = statuses.host
left join checked on hosts.host = checked.host and not named.is_in_scope
left join pages on hosts.host = pages.host
where named.urls > 0
